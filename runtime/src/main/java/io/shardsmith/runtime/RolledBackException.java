package io.shardsmith.runtime;

/**
 * A transaction was rolled back because a statement in it had failed, although its body went on.
 * The cause is that failure.
 */
public final class RolledBackException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public RolledBackException(Throwable cause) {
    super("the transaction can only roll back, since part of it failed", cause);
  }
}
