package io.shardsmith.testkit;

/** What a test cluster's nodes run on. Neither needs anything installed. */
public enum TestServer {
  /** In-memory H2 databases. */
  H2,

  /** Databases of one embedded PostgreSQL, which starts on first use and ends with the JVM. */
  POSTGRESQL;

  TestNode createNode() {
    return switch (this) {
      case H2 -> new H2Node();
      case POSTGRESQL -> new PostgresNode();
    };
  }
}
