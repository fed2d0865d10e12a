package io.shardsmith.runtime.cluster;

/**
 * An attempt was routed by a map that is out of date, and has stored nothing. It never reaches the
 * application: the call is routed again, or its transaction is rolled back.
 */
public final class StaleMapException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String node;

  StaleMapException(String node) {
    super("the shard map changed on " + node, null, false, false);
    this.node = node;
  }

  public String node() {
    return node;
  }
}
