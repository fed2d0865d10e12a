package io.shardsmith.admin.verify;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.RowCopies;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.replication.ReplicaLog;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Holds each node's copy of the replicated tables against the catalog's, which orders their writes.
 */
final class ReplicaAudit {
  private final Audit audit;
  private final AdminCluster cluster;
  private final Node catalog;
  private final List<RowCopies> tables;

  ReplicaAudit(Audit audit, List<Table> tables) {
    this.audit = audit;
    this.cluster = audit.cluster();
    this.catalog = cluster.catalog();
    this.tables =
        catalog.run(
            session -> tables.stream().map(table -> new RowCopies(session, table)).toList());
  }

  void run() {
    for (Node node : cluster.nodes()) {
      if (node.equals(catalog) || tables.isEmpty()) {
        continue;
      }
      Optional<String> stuck = whyStuck(node);
      if (stuck.isEmpty()) {
        new CopyCheck(audit, tables, catalog, node, work -> whileLevel(node, work)).run();
      } else if (audit.repairs()) {
        audit.mend("the replicated tables on " + node.name(), () -> restart(node));
      } else {
        audit.report(
            Finding.Kind.STUCK_COPY,
            "replicated tables",
            stuck.get(),
            new Finding.Row(node.name(), null, Map.of()));
      }
    }
  }

  private Optional<String> whyStuck(Node node) {
    try {
      node.ask(Watch.NONE);
      whileLevel(node, () -> {});
      return Optional.empty();
    } catch (RetryableException e) {
      throw e;
    } catch (DatabaseException | ClusterException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** Runs work while no replicated write can commit, and the node has every earlier one. */
  private void whileLevel(Node node, Runnable work) {
    cluster.attempt(_ ->
        catalog.run(log -> {
          long number = lock(log);
          cluster.catchUp(node, number);
          work.run();
          return number;
        }));
  }

  /** Makes the copy equal to the catalog's, and only then lets it skip the writes that it lacks. */
  private void restart(Node node) {
    catalog.use(log -> {
      long number = lock(log);
      node.use(place -> {
        lock(place);
        if (new CopyCheck(audit, tables, catalog, node, Runnable::run).run()) {
          place.update(BoundSql.system("update shardsmith_replica set applied = ?", number));
          place.commit();
          node.noteReplicated(number);
        }
      });
    });
  }

  private static long lock(Session session) {
    session.begin();
    return ReplicaLog.lock(session);
  }
}
