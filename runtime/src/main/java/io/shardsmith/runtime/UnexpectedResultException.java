package io.shardsmith.runtime;

/**
 * A result does not fit its method: several rows where one is wanted, or a null that is not
 * allowed.
 */
public final class UnexpectedResultException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public UnexpectedResultException(String message) {
    super(message, null);
  }
}
