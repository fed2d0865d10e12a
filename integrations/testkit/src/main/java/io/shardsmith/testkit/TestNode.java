package io.shardsmith.testkit;

import java.util.List;
import java.util.UUID;

/** One throwaway database. Its subclasses hold what differs between servers. */
abstract sealed class TestNode permits H2Node, PostgresNode {
  private final String url;

  /** Stays open while the node is stopped. */
  final Sql sql;

  TestNode(String url) {
    this.url = url;
    this.sql = new Sql(url);
  }

  static String newName() {
    return "test_" + UUID.randomUUID().toString().replace("-", "");
  }

  final String url() {
    return url;
  }

  /** Cuts everyone else's connections, and refuses new ones. */
  abstract void stop();

  abstract void start();

  /** Empties tables, named as SQL needs them, past foreign keys and triggers. */
  abstract void empty(List<String> tables);

  abstract void drop();
}
