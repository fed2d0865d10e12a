package io.shardsmith.testkit;

import static java.util.stream.Collectors.joining;

import io.shardsmith.testkit.internal.EmbeddedServer;
import java.util.List;

/** A database of the embedded PostgreSQL. */
final class PostgresNode extends TestNode {
  private final String name;

  PostgresNode() {
    String name = newName();
    onServer("create database " + name + " template template0 encoding 'UTF8'");
    super(EmbeddedServer.url(name));
    this.name = name;
    sql.execute("set lock_timeout = " + Reset.LOCK_WAIT.toMillis());
    // Turns off this session's triggers, and with them its foreign keys.
    sql.execute("set session_replication_role = replica");
  }

  @Override
  void stop() {
    onServer("alter database " + name + " allow_connections false");
    String others =
        " from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
    Waiting.until(
        "the node's connections have ended",
        () -> sql.number("select count(pg_terminate_backend(pid))" + others) == 0);
  }

  @Override
  void start() {
    onServer("alter database " + name + " allow_connections true");
  }

  /** Deleting a test's few rows is quicker than truncating, which makes new files. */
  @Override
  void empty(List<String> tables) {
    sql.execute(tables.stream().map(table -> "delete from " + table).collect(joining("; ")));
  }

  @Override
  void drop() {
    sql.close();
    onServer("drop database " + name + " with (force)");
  }

  private static void onServer(String statement) {
    try (var server = new Sql(EmbeddedServer.url("postgres"))) {
      server.execute(statement);
    }
  }
}
