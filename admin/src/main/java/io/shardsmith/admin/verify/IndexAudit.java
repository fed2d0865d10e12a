package io.shardsmith.admin.verify;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.IndexedRows;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.index.Term;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Call;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that a global index finds every row, and that no unique term has two. */
final class IndexAudit {
  /** Past this many, a term that is met from both of its rows is counted twice. */
  private static final int MOST_REMEMBERED = 10_000;

  private final Audit audit;
  private final AdminCluster cluster;
  private final GlobalIndex index;
  private final Table table;
  private final IndexedRows rows;
  private final Set<Term> reported = new HashSet<>();

  IndexAudit(Audit audit, GlobalIndex index) {
    this.audit = audit;
    this.cluster = audit.cluster();
    this.index = index;
    this.table = index.table();
    this.rows = new IndexedRows(cluster, index);
  }

  void run() {
    Tally tally = audit.tally("index " + index.name(), cluster.nodes(), table.name());
    checkLocalIndexes();
    rows.scan()
        .onEach(
            cluster.nodes(),
            node ->
                rows.scan()
                    .forEachPage(
                        node,
                        page -> {
                          checkPage(node, page);
                          tally.add(page.size());
                        }));
  }

  void checkLocalIndexes() {
    rows.scan().onEach(cluster.nodes(), this::checkLocalIndex);
  }

  private void checkLocalIndex(Node node) {
    if (node.run(NodeSchema::read).has(index.local())) {
      return;
    }
    if (audit.repairs()) {
      audit.mend(index.name(), () -> new OnlineDdl(cluster, node).createIndex(index.local()));
      return;
    }
    audit.report(
        Finding.Kind.MISSING_LOCAL_INDEX,
        index.name(),
        "table " + table.name() + " lacks it",
        new Finding.Row(node.name(), null, Map.of()));
    if (index.unique()) {
      rows.duplicatedWithinKeys(node, MOST_REMEMBERED).forEach(this::reportDuplicate);
    }
  }

  private void checkPage(Node node, List<RowImage> page) {
    IndexedRows.Look look =
        cluster.attempt(call -> {
          List<RowImage> suspects =
              rows.index().isReady(call) ? lacking(call, node, page) : List.of();
          return suspects.isEmpty()
              ? new IndexedRows.Look(List.of(), Set.of())
              : rows.lookAgain(call, node, suspects, locked -> lacking(call, node, locked));
        });
    if (audit.repairs()) {
      audit.mend(index.name(), () -> rows.claim(node, look.alone()));
      return;
    }
    look.duplicated().forEach(this::reportDuplicate);
    for (RowImage row : look.alone()) {
      audit.report(
          Finding.Kind.MISSING_ENTRY,
          () ->
              new Finding(
                  Finding.Kind.MISSING_ENTRY,
                  index.name(),
                  "a lookup would not find this row",
                  rows.describeTerm(row),
                  List.of(IndexedRows.place(node, table, row))));
    }
  }

  /** A row that is out of place has been reported as that. */
  private List<RowImage> lacking(Call call, Node node, List<RowImage> page) {
    return rows.withoutEntries(call, page).stream()
        .filter(row -> PlacementAudit.isInPlace(cluster, table, node, row))
        .toList();
  }

  private synchronized void reportDuplicate(Term term) {
    if (reported.size() < MOST_REMEMBERED ? reported.add(term) : !reported.contains(term)) {
      audit.report(Finding.Kind.DUPLICATE_TERM, () -> rows.duplicate(term));
    }
  }
}
