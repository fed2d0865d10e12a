package io.shardsmith.runtime;

/** A read-only transaction tried to write. Nothing was sent. */
public final class ReadOnlyException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public ReadOnlyException() {
    super("cannot write in a read-only transaction", null);
  }
}
