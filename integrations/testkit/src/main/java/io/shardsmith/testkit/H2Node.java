package io.shardsmith.testkit;

import java.util.List;

/** An in-memory H2 database. */
final class H2Node extends TestNode {
  H2Node() {
    super("jdbc:h2:mem:" + newName());
    sql.execute("set lock_timeout " + Reset.LOCK_WAIT.toMillis());
  }

  @Override
  void stop() {
    sql.execute("set exclusive 2");
  }

  @Override
  void start() {
    sql.execute("set exclusive 0");
  }

  @Override
  void empty(List<String> tables) {
    sql.execute("set referential_integrity false");
    try {
      tables.forEach(table -> sql.execute("truncate table " + table));
    } finally {
      sql.execute("set referential_integrity true");
    }
  }

  /** The database ends with its last connection. */
  @Override
  void drop() {
    sql.close();
  }
}
