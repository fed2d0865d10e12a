package io.shardsmith.admin.verify;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.RowCopies;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.dialect.TokenSet;
import io.shardsmith.admin.recovery.Ownership;
import io.shardsmith.admin.recovery.RestoredNodes;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.replication.ReplicaLog;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what restored nodes have lost, and reconciles them. No other audit can run before it. */
final class RestoreAudit {
  private final Audit audit;
  private final AdminCluster cluster;
  private final RestoredNodes restored;
  private final StoredModel model;

  RestoreAudit(Audit audit, RestoredNodes restored) {
    this.audit = audit;
    this.cluster = audit.cluster();
    this.restored = restored;
    this.model = cluster.catalog().run(StoredModel::read);
  }

  void report() {
    Ownership ownership = restored.ownership();
    for (Node node : restored.nodes()) {
      audit.report(
          Finding.Kind.RESTORED_NODE,
          node.name(),
          "it is an older copy, and lacks every write since",
          place(node, null));
    }
    for (Node node : cluster.nodes()) {
      report(
          Finding.Kind.OUTDATED_RANGE,
          node,
          ownership.outdated(node.number()),
          "are another node's, and the rows here are old copies");
      Map<String, List<Range<Integer>>> missing = ownership.missing(node.number());
      report(
          Finding.Kind.MISSING_RANGE, node, missing, "came to it later, and their rows are lost");
      for (GlobalIndex index : model.indexes()) {
        List<Range<Integer>> lost = missing.get(requireNonNull(index.table().group()).name());
        if (lost != null && !index.isEventual()) {
          reportLostRows(index, node, lost);
        }
      }
    }
  }

  /** What is lost is noted as an obstacle, since afterwards nothing shows it. */
  void repair() {
    for (Node node : cluster.nodes()) {
      restored
          .ownership()
          .missing(node.number())
          .forEach((group, ranges) ->
              TokenSet.of(ranges)
                  .spans()
                  .forEach(span ->
                      audit.noteObstacle(
                          "%s on %s: the rows of %s are lost"
                              .formatted(group, node.name(), describe(span)))));
    }
    restored.shutOut();
    restored.reconcile(model);
    restored.aheadOfCatalog().ifPresent(this::copyReplicatedToCatalog);
    restored.admit();
  }

  /** Otherwise the catalog's older rows would overwrite the other nodes' newer ones. */
  private void copyReplicatedToCatalog(Node ahead) {
    Node catalog = cluster.catalog();
    long number = ahead.run(ReplicaLog::applied);
    List<RowCopies> tables =
        ahead.run(
            session -> model.replicated().stream().map(it -> new RowCopies(session, it)).toList());
    if (!new CopyCheck(audit, tables, ahead, catalog, Runnable::run).run()) {
      throw new ClusterException(
          "%s cannot take the replicated rows of %s: %s"
              .formatted(catalog.name(), ahead.name(), audit.obstacles().getLast()));
    }
    catalog.use(session -> {
      session.update(BoundSql.system("delete from shardsmith_replica_log"));
      session.update(BoundSql.system("update shardsmith_replica set applied = ?", number));
    });
  }

  private void report(
      Finding.Kind kind, Node node, Map<String, List<Range<Integer>>> groups, String problem) {
    groups.forEach((group, ranges) -> {
      for (TokenSet.Span span : TokenSet.of(ranges).spans()) {
        audit.report(kind, group, describe(span) + " " + problem, place(node, null));
      }
    });
  }

  /** The entries that other nodes hold are the only trace of the rows in a missing range. */
  private void reportLostRows(GlobalIndex index, Node owner, List<Range<Integer>> lost) {
    BoundSql select =
        BoundSql.system(
            "select term, row_token from %s where %s"
                .formatted(
                    cluster.vendor().quote(SystemTables.entryTableOf(index)),
                    TokenSet.of(lost).contains("row_token")));
    for (Node node : cluster.nodes()) {
      if (!restored.nodes().contains(node)) {
        node.use(session -> {
          try (Cursor entries = session.open(select)) {
            while (entries.next()) {
              Finding finding = entries.map(row -> lostRow(index, owner, row));
              audit.report(Finding.Kind.LOST_ROW, () -> finding);
            }
          }
        });
      }
    }
  }

  private static Finding lostRow(GlobalIndex index, Node owner, Row entry) throws SQLException {
    return new Finding(
        Finding.Kind.LOST_ROW,
        index.table().name(),
        "index " + index.name() + " names a row in a missing range",
        Key.decode(entry.getBytes(1), index.columns()).describe(index.columns()),
        List.of(place(owner, entry.getLong(2))));
  }

  private static Finding.Row place(Node node, @Nullable Long token) {
    return new Finding.Row(node.name(), token, Map.of());
  }

  private static String describe(TokenSet.Span span) {
    return "tokens " + span.first() + " to " + span.last();
  }
}
