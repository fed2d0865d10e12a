package io.shardsmith.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A call ran out of time or was interrupted. Its statements were cancelled, and it stored nothing.
 */
public final class DeadlineExceededException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public DeadlineExceededException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
