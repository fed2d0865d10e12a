package io.shardsmith.admin.access;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import io.shardsmith.runtime.vendor.Vendor;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs DDL on a table that is in use. Writers queue behind DDL that waits for a lock, so each wait
 * is brief, and is tried again for as long as some transaction holds the table.
 */
public final class OnlineDdl {
  private static final Duration ONE_WAIT = Duration.ofMillis(200);
  private static final Duration PAUSE = Duration.ofMillis(500);
  private static final Duration POLLING = Duration.ofMillis(50);
  private static final int MARIADB_OUT_OF_TIME = 1969;

  private final AdminCluster cluster;
  private final Node node;

  public OnlineDdl(AdminCluster cluster, Node node) {
    this.cluster = cluster;
    this.node = node;
  }

  public void run(String ddl) {
    runUntilItHasTheLock(ddl, "lock_wait_timeout = 1");
  }

  /** Runs DDL that reads no row, which lets MariaDB too wait for less than a whole second. */
  public void runInstant(String ddl) {
    runUntilItHasTheLock(ddl, "max_statement_time = 0.4");
  }

  /**
   * Waits for the writes that a new trigger or constraint on this table has not seen. PostgreSQL
   * has waited for them all, and MariaDB for all but those that were prepared and left. On H2 a
   * statement may pass the check before it locks the table, so running ones are waited out first.
   */
  public void awaitWriters(String table) {
    switch (cluster.vendor().dialect()) {
      case POSTGRESQL -> {}
      case MARIADB -> waitOut("xa recover format = 'SQL'", 4);
      case H2 -> {
        waitOut(
            "select session_id || ' ' || executing_statement_start from information_schema.sessions"
                + " where executing_statement_start is not null and session_id <> session_id()",
            1);
        String alter = "alter table " + cluster.vendor().quote(table);
        run(alter + " add constraint if not exists shardsmith_await check (true) nocheck");
        run(alter + " drop constraint if exists shardsmith_await");
        waitOut("select transaction_name from information_schema.in_doubt", 1);
      }
    }
  }

  /**
   * Creates an index unless the node has it. Only H2 holds writers up while it is built.
   *
   * @throws DuplicateKeyException if it is unique and the rows are not
   */
  public void createIndex(LocalIndex index) {
    createIndex(
        index.table().name(), index.name(), index.ddl().statements(cluster.vendor().dialect()));
  }

  public void createIndex(String table, String name, List<String> statements) {
    NodeSchema.LiveTable live = node.run(NodeSchema::read).tables().get(table);
    if (live != null && live.indexes().containsKey(name)) {
      return;
    }
    for (String ddl : statements) {
      if (cluster.vendor().dialect() == Dialect.POSTGRESQL) {
        createConcurrently(table, name, ddl);
      } else {
        run(ddl);
      }
    }
  }

  public void dropIndex(LocalIndex index) {
    dropIndex(index.table().name(), index.name());
  }

  private void dropIndex(String table, String index) {
    Vendor vendor = cluster.vendor();
    String name = vendor.quote(index);
    switch (vendor.dialect()) {
      case POSTGRESQL ->
          node.use(session -> session.execute("drop index concurrently if exists " + name));
      case MARIADB -> run("drop index if exists " + name + " on " + vendor.quote(table));
      case H2 -> run("drop index if exists " + name);
    }
  }

  /** A failed or abandoned attempt leaves an invalid index, which writes would go on paying for. */
  private void createConcurrently(String table, String index, String ddl) {
    boolean abandoned =
        node.run(session ->
            session.query(
                BoundSql.system(
                    "select 1 from pg_index where not indisvalid"
                        + " and indexrelid = to_regclass(quote_ident(?))",
                    index),
                Cursor::next));
    if (abandoned) {
      dropIndex(table, index);
    }
    try {
      node.use(session -> session.execute(ddl.replaceFirst(" index ", " index concurrently ")));
    } catch (DuplicateKeyException e) {
      dropIndex(table, index);
      throw e;
    }
  }

  private void runUntilItHasTheLock(String ddl, String mariaDbLimit) {
    while (true) {
      try {
        node.use(session -> runOnce(session, ddl, mariaDbLimit));
        return;
      } catch (NodeUnavailableException e) {
        throw e;
      } catch (DatabaseException e) {
        boolean timedOut =
            e.getCause() instanceof SQLException cause
                && cause.getErrorCode() == MARIADB_OUT_OF_TIME;
        if (!(e instanceof RetryableException) && !timedOut) {
          throw e;
        }
        awaitTransaction(PAUSE);
      }
    }
  }

  /** Waits until a query lists none of the work that it lists now. */
  private void waitOut(String query, int column) {
    Supplier<List<String>> listed =
        () ->
            node.run(session -> session.list(BoundSql.system(query), row -> row.getString(column)));
    var unfinished = new HashSet<>(listed.get());
    while (!unfinished.isEmpty()) {
      awaitTransaction(POLLING);
      unfinished.retainAll(new HashSet<>(listed.get()));
    }
  }

  private void awaitTransaction(Duration pause) {
    cluster.progress().update("waiting for a transaction on " + node.name() + " to end", 0, 0);
    cluster.pause(pause);
  }

  private static void runOnce(Session session, String ddl, String mariaDbLimit) {
    if (session.vendor().dialect() == Dialect.MARIADB) {
      // DDL waits for metadata locks, which have a limit of their own, in whole seconds.
      session.execute("set statement " + mariaDbLimit + " for " + ddl);
    } else {
      session.begin();
      session.boundLockWaits(ONE_WAIT);
      session.execute(ddl);
      session.commit();
    }
  }
}
