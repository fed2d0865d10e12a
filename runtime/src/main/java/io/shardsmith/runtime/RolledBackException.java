package io.shardsmith.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A transaction was rolled back because a statement in it had failed, although its body went on.
 * The cause is that failure.
 */
public final class RolledBackException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public RolledBackException(String message) {
    super(message, null);
  }

  public RolledBackException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
