package io.shardsmith.admin.access;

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
import java.time.Duration;

/**
 * Runs DDL on a table that is in use. Writers queue behind DDL that waits for a lock, so each wait
 * is brief, and is tried again for as long as some transaction holds the table.
 */
public final class OnlineDdl {
  private static final Duration ONE_WAIT = Duration.ofMillis(200);
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final AdminCluster cluster;
  private final Node node;

  public OnlineDdl(AdminCluster cluster, Node node) {
    this.cluster = cluster;
    this.node = node;
  }

  public void run(String ddl) {
    while (true) {
      try {
        node.use(session -> runOnce(session, ddl));
        return;
      } catch (NodeUnavailableException e) {
        throw e;
      } catch (RetryableException _) {
        cluster.progress().update("waiting for a transaction on " + node.name() + " to end", 0, 0);
        cluster.pause(PAUSE);
      }
    }
  }

  /**
   * Creates an index unless the node has it. Only H2 holds writers up while it is built.
   *
   * @throws DuplicateKeyException if it is unique and the rows are not
   */
  public void createIndex(LocalIndex index) {
    if (node.run(NodeSchema::read).has(index)) {
      return;
    }
    Dialect dialect = cluster.vendor().dialect();
    for (String ddl : index.ddl().statements(dialect)) {
      if (dialect == Dialect.POSTGRESQL) {
        createConcurrently(index, ddl);
      } else {
        run(ddl);
      }
    }
  }

  public void dropIndex(LocalIndex index) {
    Vendor vendor = cluster.vendor();
    String name = vendor.quote(index.name());
    switch (vendor.dialect()) {
      case POSTGRESQL ->
          node.use(session -> session.execute("drop index concurrently if exists " + name));
      case MARIADB ->
          run("drop index if exists " + name + " on " + vendor.quote(index.table().name()));
      case H2 -> run("drop index if exists " + name);
    }
  }

  /** A failed or abandoned attempt leaves an invalid index, which writes would go on paying for. */
  private void createConcurrently(LocalIndex index, String ddl) {
    boolean abandoned =
        node.run(session ->
            session.query(
                BoundSql.system(
                    "select 1 from pg_index where not indisvalid"
                        + " and indexrelid = to_regclass(quote_ident(?))",
                    index.name()),
                Cursor::next));
    if (abandoned) {
      dropIndex(index);
    }
    try {
      node.use(session -> session.execute(ddl.replaceFirst(" index ", " index concurrently ")));
    } catch (DuplicateKeyException e) {
      dropIndex(index);
      throw e;
    }
  }

  private static void runOnce(Session session, String ddl) {
    if (session.vendor().dialect() == Dialect.MARIADB) {
      // DDL waits for metadata locks, which have a limit of their own, in whole seconds.
      session.execute("set statement lock_wait_timeout = 1 for " + ddl);
    } else {
      session.begin();
      session.boundLockWaits(ONE_WAIT);
      session.execute(ddl);
      session.commit();
    }
  }
}
