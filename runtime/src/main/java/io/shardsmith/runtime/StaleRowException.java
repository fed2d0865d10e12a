package io.shardsmith.runtime;

/** An update found no row, or a write found a row whose version had changed. */
public final class StaleRowException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public StaleRowException(String message) {
    super(message, null);
  }
}
