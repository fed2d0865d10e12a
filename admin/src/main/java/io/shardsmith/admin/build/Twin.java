package io.shardsmith.admin.build;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.KeptIndexes;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.Conversions;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A hidden column that holds another folded, for an index that ignores case. A client that has the
 * index reads it at every stage, so it must be right for every row before one starts, and stay so
 * while clients without the index write.
 */
record Twin(AdminCluster cluster, Table table, Column source, Column folded) {
  private static final String PREFIX = "shardsmith_folded_";

  static List<Twin> of(AdminCluster cluster, GlobalIndex index) {
    return index.columns().stream()
        .filter(column -> column.name().startsWith(PREFIX))
        .map(folded -> new Twin(cluster, index.table(), sourceOf(folded, index.table()), folded))
        .toList();
  }

  /** Adds the column where it is missing, and fills it. */
  void create() {
    cluster.progress().update("adding a folded copy of " + subject(), 0, 0);
    Parallel.forEach(cluster.nodes(), this::addTo);
    keepForOtherWriters();
    Tally tally = new Tally(cluster, "folding " + subject(), cluster.nodes(), table.name());
    Scan<RowImage> scan = Scan.ofRows(cluster.vendor(), table, List.of(source, folded));
    scan.onEach(
        cluster.nodes(),
        node ->
            scan.forEachPage(
                node,
                page -> {
                  fill(node, page);
                  tally.add(page.size());
                }));
  }

  /** Returns once every write that the trigger did not see has ended. */
  void keepForOtherWriters() {
    Vendor vendor = cluster.vendor();
    var trigger = new FoldTrigger(vendor, table.name(), source.name(), folded.name());
    Parallel.forEach(
        cluster.nodes(),
        node -> {
          var ddl = new OnlineDdl(cluster, node);
          if (!folded.nullable()) {
            ddl.run(alter("alter column " + vendor.quote(folded.name()) + " set default ''"));
          }
          trigger.statements().forEach(ddl::run);
          ddl.awaitWriters(table.name());
        });
  }

  private void addTo(Node node) {
    NodeSchema.LiveTable live = node.run(NodeSchema::read).tables().get(table.name());
    if (live == null || !live.columns().containsKey(source.name())) {
      throw new ClusterException("column " + subject() + " is missing on " + node.name());
    }
    Vendor vendor = cluster.vendor();
    // Where it can be, it is unbounded, so that it refuses nothing that its source takes.
    String type =
        switch (vendor.dialect()) {
          case POSTGRESQL -> "text collate \"C\"";
          case MARIADB -> "varchar(" + folded.length() + ") collate utf8mb4_nopad_bin";
          case H2 -> "varchar";
        };
    String definition =
        vendor.quote(folded.name())
            + " "
            + type
            + (folded.nullable() ? "" : " default '' not null");
    new OnlineDdl(cluster, node).run(alter("add column if not exists " + definition));
  }

  private void fill(Node node, List<RowImage> page) {
    List<BoundSql> updates = page.stream().flatMap(this::update).toList();
    if (updates.isEmpty()) {
      return;
    }
    cluster.attempt(_ ->
        node.run(session -> {
          // No index is on the twin yet, and this changes the term of no other.
          List<String> kept =
              IndexState.readAll(session).stream().map(IndexState::signature).toList();
          session.begin();
          session.declare(KeptIndexes.of(kept, List.of(table.name())));
          session.boundLockWaits(AdminCluster.LOCK_WAIT);
          int[] counts = session.batch(updates);
          session.commit();
          return counts;
        }));
  }

  /** A row whose text has changed since it was read has had its twin set by the trigger. */
  private Stream<BoundSql> update(RowImage row) {
    var text = (String) row.valuesOf(List.of(source))[0];
    String wanted = Conversions.fold(text);
    if (Objects.equals(wanted, row.valuesOf(List.of(folded))[0])) {
      return Stream.empty();
    }
    Vendor vendor = cluster.vendor();
    return Stream.of(
        BoundSql.of(
            vendor,
            out -> {
              out.text(
                      "update "
                          + vendor.quote(table.name())
                          + " set "
                          + vendor.quote(folded.name())
                          + " = ")
                  .bind(SqlType.TEXT, wanted)
                  .text(" where " + vendor.quote(source.name()) + " = ")
                  .bind(SqlType.TEXT, text);
              Key.of(row, table.primaryKey())
                  .writeEquals(out.text(" and "), vendor, table.primaryKey());
            }));
  }

  private String alter(String change) {
    return "alter table " + cluster.vendor().quote(table.name()) + " " + change;
  }

  private String subject() {
    return table.name() + "." + source.name();
  }

  private static Column sourceOf(Column folded, Table table) {
    String name = folded.name().substring(PREFIX.length());
    return table.columns().stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new ClusterException("the model has no column " + name + " to fold"));
  }
}
