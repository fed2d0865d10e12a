package io.shardsmith.runtime;

/** A {@link PageRequest}'s cursor is damaged, or belongs to another query. Nothing was read. */
public final class InvalidCursorException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public InvalidCursorException(String message) {
    super(message, null);
  }
}
