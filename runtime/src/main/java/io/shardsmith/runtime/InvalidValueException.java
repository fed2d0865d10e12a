package io.shardsmith.runtime;

/** A value does not fit its column, or a shard key is null. The statement was not sent. */
public final class InvalidValueException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public InvalidValueException(String message) {
    super(message, null);
  }
}
