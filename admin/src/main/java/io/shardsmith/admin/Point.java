package io.shardsmith.admin;

import org.jspecify.annotations.Nullable;

/** A place among a group's tokens, given by a shard key or by its token. */
public sealed interface Point {
  /** Any table of the group; null will do where there is only one group. */
  @Nullable String table();

  /** Where a key is. */
  record Key(TenantKey key) implements Point {
    @Override
    public @Nullable String table() {
      return key.table();
    }
  }

  /** A token, as {@code status} prints it. */
  record Token(@Nullable String table, long token) implements Point {}

  static Point of(TenantKey key) {
    return new Key(key);
  }

  static Point ofToken(@Nullable String table, long token) {
    return new Token(table, token);
  }
}
