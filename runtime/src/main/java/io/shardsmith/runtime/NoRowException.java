package io.shardsmith.runtime;

/** A method with a bare result found no row. */
public final class NoRowException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public NoRowException(String message) {
    super(message, null);
  }
}
