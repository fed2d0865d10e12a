package io.shardsmith.runtime;

/** How much of other transactions' work a transaction can see, as its database defines it. */
public enum Isolation {
  READ_COMMITTED,
  REPEATABLE_READ,
  SERIALIZABLE
}
