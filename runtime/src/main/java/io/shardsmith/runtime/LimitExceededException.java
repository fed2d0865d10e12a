package io.shardsmith.runtime;

/**
 * A call would gather more rows in memory than {@link ClusterConfig#withGatherLimit} allows, or
 * more than its server takes in one statement.
 */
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

  public LimitExceededException(String setting, long bytes) {
    super(
        "its gathered rows would not fit in one statement; narrow the query, or raise the server's "
            + setting
            + " above "
            + bytes,
        null);
  }
}
