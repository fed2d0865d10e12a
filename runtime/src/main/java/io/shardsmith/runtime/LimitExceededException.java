package io.shardsmith.runtime;

/** A call would gather more rows in memory than {@link ClusterConfig#withGatherLimit} allows. */
public final class LimitExceededException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public LimitExceededException(String message) {
    super(message, null);
  }
}
