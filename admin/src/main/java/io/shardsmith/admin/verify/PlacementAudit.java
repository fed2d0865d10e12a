package io.shardsmith.admin.verify;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.IndexedRows;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Checks that each row has the token of its key, and is on the node that owns that token. */
final class PlacementAudit {
  private final Audit audit;
  private final AdminCluster cluster;
  private final Table table;
  private final KeyRepair repair;

  PlacementAudit(Audit audit, Table table, KeyRepair repair) {
    this.audit = audit;
    this.cluster = audit.cluster();
    this.table = table;
    this.repair = repair;
  }

  static boolean isInPlace(AdminCluster cluster, Table table, Node node, RowImage row) {
    long token = Key.of(row, table.shardKey()).tokenIn(table);
    return row.token() == token && ownerOf(cluster, table, token).equals(node);
  }

  void run() {
    Tally tally = audit.tally("table " + table.name(), cluster.nodes(), table.name());
    Scan<RowImage> scan = Scan.ofRows(cluster.vendor(), table, List.of());
    scan.onEach(
        cluster.nodes(),
        node -> {
          var tried = new AtomicReference<@Nullable Key>();
          scan.forEachPage(
              node,
              rows -> {
                rows.stream()
                    .filter(row -> !isInPlace(cluster, table, node, row))
                    .forEach(row -> handle(node, row, tried));
                tally.add(rows.size());
              });
        });
    audit.checked(tally.done(), 0);
  }

  /** A repair takes all rows of a key, which follow each other, so it is tried once for them. */
  private void handle(Node node, RowImage row, AtomicReference<@Nullable Key> tried) {
    Key key = Key.of(row, table.shardKey());
    long token = key.tokenIn(table);
    Node owner = ownerOf(cluster, table, token);
    boolean misplaced = !owner.equals(node);
    if (!audit.repairs()) {
      audit.report(
          misplaced ? Finding.Kind.MISPLACED_ROW : Finding.Kind.WRONG_TOKEN,
          table.name(),
          misplaced ? "it belongs on " + owner.name() : "its token should be " + token,
          IndexedRows.place(node, table, row));
    } else if (!key.equals(tried.getAndSet(key))) {
      String subject = "%s on %s, token %d".formatted(table.name(), node.name(), row.token());
      audit.mend(
          subject,
          misplaced
              ? () -> repair.move(table, key, node, owner)
              : () -> repair.setToken(table, key, node));
    }
  }

  private static Node ownerOf(AdminCluster cluster, Table table, long token) {
    return cluster.map().group(requireNonNull(table.group()).name()).ownerOf(token).node();
  }
}
