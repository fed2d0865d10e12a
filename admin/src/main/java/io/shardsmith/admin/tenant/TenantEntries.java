package io.shardsmith.admin.tenant;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.EventualUpkeep;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.Entry;
import io.shardsmith.runtime.index.Index;
import io.shardsmith.runtime.index.Janitor;
import io.shardsmith.runtime.index.Posting;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.index.Term;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.function.Consumer;

/**
 * One key's entries in one global index. They are found by reading the index, and not from the
 * rows, so those of terms that the key had earlier go too, and so do those that a crash left.
 */
final class TenantEntries {

  private final AdminCluster cluster;
  private final Tenant tenant;
  private final GlobalIndex index;

  TenantEntries(AdminCluster cluster, Tenant tenant, GlobalIndex index) {
    this.cluster = cluster;
    this.tenant = tenant;
    this.index = index;
  }

  long count() {
    return Counts.onAll(cluster.nodes(), select("count(*)"));
  }

  /** Removes those whose rows are gone, by the index's own protocol, and returns how many. */
  long delete() {
    cluster.progress().update("erasing entries of " + index.name(), 0, 0);
    Table entries = index.entries();
    return entries == null ? deleteConsistent() : deleteEventual(entries);
  }

  private long deleteConsistent() {
    var janitor = new Janitor(new Index(index, cluster.vendor()));
    BoundSql bookmark =
        BoundSql.system("delete from shardsmith_sweep where index_name = ? and ", index.name())
            .followedBy(tenant.hasToken("last_row_token"));
    return Parallel.map(
            cluster.nodes(),
            node -> {
              long found =
                  forEachPage(
                      node,
                      select("term, row_token, stamp"),
                      row ->
                          new Entry(
                              new Posting(new Term(row.getBytes(1)), row.getLong(2)),
                              row.getUuid(3)),
                      page -> remove(janitor, page));
              // The sweep's place is a term as well.
              node.use(session -> session.update(bookmark));
              return found;
            })
        .stream()
        .mapToLong(it -> it)
        .sum();
  }

  private void remove(Janitor janitor, List<Entry> ofOneNode) {
    long token = ofOneNode.getFirst().posting().term().token();
    String group = SystemTables.entryTableOf(index);
    cluster.attempt(
        call -> janitor.removeStale(call, call.map().group(group).ownerOf(token), ofOneNode));
  }

  private long deleteEventual(Table entries) {
    Table table = index.table();
    BoundSql select =
        select(cluster.vendor().quoteAll(entries.columns()) + ", " + Table.TOKEN_COLUMN);
    long found = 0;
    try (var upkeep = new EventualUpkeep(cluster, index)) {
      upkeep.catchUp();
      for (Node node : cluster.nodes()) {
        found +=
            forEachPage(
                node,
                select,
                row -> RowImage.withToken(row, entries.columns()),
                page -> upkeep.mend(page, entry -> Key.of(entry, table.shardKey()).tokenIn(table)));
      }
    }
    return found;
  }

  private BoundSql select(String what) {
    String from =
        "select " + what + " from " + cluster.vendor().quote(SystemTables.entryTableOf(index));
    return index.isEventual()
        ? tenant.limit(from, index.table())
        : BoundSql.system(from + " where ").followedBy(tenant.hasToken("row_token"));
  }

  private static <T> long forEachPage(
      Node node, BoundSql select, RowMapper<T> mapper, Consumer<List<T>> pages) {
    return node.run(session -> Scan.inPages(session, select, mapper, pages));
  }
}
