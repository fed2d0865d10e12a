package io.shardsmith.runtime;

/** A call would gather more rows in memory than {@link ClusterConfig#withGatherLimit} allows. */
public final class LimitExceededException extends ShardsmithException {
  private static final long serialVersionUID = 1;

  public LimitExceededException(int limit) {
    super(
        "would gather more than "
            + limit
            + " rows in memory; narrow the query, return a Stream or a Page, or raise"
            + " ClusterConfig.withGatherLimit",
        null);
  }
}
