package io.shardsmith.runtime.jdbc;

/**
 * An attempt was routed by a map that is out of date, and has stored nothing. It never reaches the
 * application: the call is routed again, or its transaction is rolled back.
 */
public final class StaleMapException extends RuntimeException {
  /** A guard refuses a write with this SQL state, or as a constraint whose name starts so. */
  public static final String GUARD_STATE = "SSM01";

  public static final String GUARD_PREFIX = "shardsmith_not_owned";

  private static final long serialVersionUID = 1;

  private final String node;

  public StaleMapException(String node) {
    super("the shard map changed on " + node, null, false, false);
    this.node = node;
  }

  public String node() {
    return node;
  }
}
