package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.EventualUpkeep;
import io.shardsmith.admin.access.IndexedRows;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.Index;
import io.shardsmith.runtime.index.Janitor;
import io.shardsmith.runtime.index.Posting;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The log of what outsiders wrote to one table, and the work of bringing those rows up to date. */
final class Capture {
  /** The kind of name that a log has. */
  static final String LOG = "captured";

  private static final int PAGE_ROWS = 900;

  private final AdminCluster cluster;
  private final Node node;
  private final Table table;
  private final List<GlobalIndex> indexes;
  private final List<Column> columns;
  private final String log;

  /** A row as it was before or after a change. */
  private record Logged(long id, RowImage row) {}

  Capture(AdminCluster cluster, Table table, List<GlobalIndex> allIndexes) {
    this.cluster = cluster;
    this.node = cluster.catalog();
    this.table = table;
    this.indexes =
        allIndexes.stream().filter(it -> it.table().name().equals(table.name())).toList();
    this.columns =
        Stream.concat(
                table.primaryKey().stream(), indexes.stream().flatMap(it -> it.columns().stream()))
            .distinct()
            .toList();
    this.log = Names.of(LOG, table.name());
  }

  void start() {
    Triggers triggers = Triggers.of(PlainSql.of(cluster.vendor()));
    var ddl = new OnlineDdl(cluster, node);
    List<String> names = Surveyor.namesOf(columns);
    triggers.createLog(log, table.name(), names).forEach(ddl::runInstant);
    triggers.capture(log, table.name(), names).forEach(ddl::runInstant);
  }

  /** Works through what the log holds now, and returns how many rows that was about. */
  long catchUp(TokenWriter tokens) {
    BoundSql newest =
        BoundSql.system("select coalesce(max(%s), 0) from %s".formatted(Triggers.LOG_ID, log));
    long last = node.run(session -> session.list(newest, row -> row.getLong(1))).getFirst();
    List<Logged> page = readPage(last);
    long rows = 0;
    var eventual = new ArrayList<EventualUpkeep>();
    try {
      for (GlobalIndex index : indexes) {
        if (index.isEventual() && !page.isEmpty()) {
          eventual.add(new EventualUpkeep(cluster, index));
        }
      }
      for (; !page.isEmpty(); page = readPage(last)) {
        rows += bringUpToDate(page.stream().map(Logged::row).toList(), tokens, eventual);
        forget(page);
        cluster.progress().update("catching up with other writers of " + table.name(), 0, 0);
      }
    } finally {
      eventual.forEach(EventualUpkeep::close);
    }
    return rows;
  }

  /** A row that changes again meanwhile is logged again. */
  private int bringUpToDate(
      List<RowImage> logged, TokenWriter tokens, List<EventualUpkeep> eventual) {
    List<Key> keys =
        logged.stream().map(row -> Key.of(row, table.primaryKey())).distinct().toList();
    Scan<RowImage> scan = Scan.ofRows(cluster.vendor(), table, columns);
    Supplier<List<RowImage>> current =
        () -> node.run(session -> scan.find(session, table, keys, false));
    tokens.correct(current.get());
    List<RowImage> placed =
        logged.stream()
            .map(row -> new RowImage(row.columns(), row.values(), tokens.tokenOf(row)))
            .toList();
    eventual.forEach(upkeep -> upkeep.fill(placed));
    for (GlobalIndex index : indexes) {
      if (!index.isEventual()) {
        var rows = new IndexedRows(cluster, index);
        if (!rows.claim(node, current.get()).isEmpty()) {
          throw new ClusterException(
              "other writers have given several rows one term of %s; run adopt to see how to find them"
                  .formatted(index.name()));
        }
        // The first filling may have met a row before it had its token.
        removeStale(rows.index(), Stream.concat(placed.stream(), logged.stream()).toList());
      }
    }
    return keys.size();
  }

  private void removeStale(Index index, List<RowImage> rows) {
    Set<Posting> postings =
        rows.stream().map(index::postingOf).flatMap(Optional::stream).collect(toSet());
    cluster.attempt(call ->
        new Janitor(index)
            .removeStale(
                call,
                call.map().catalog(),
                index.entriesAt(call, postings).stream().distinct().toList()));
  }

  private List<Logged> readPage(long last) {
    BoundSql select =
        BoundSql.system(
            "select %s, %s from %s where %2$s <= ? order by %2$s limit %4$d"
                .formatted(cluster.vendor().quoteAll(columns), Triggers.LOG_ID, log, PAGE_ROWS),
            last);
    return node.run(session ->
        session.list(
            select,
            row ->
                new Logged(
                    row.getLong(columns.size() + 1),
                    new RowImage(
                        columns,
                        Arrays.asList(RowImage.read(row, 1, columns)),
                        TokenWriter.UNSET))));
  }

  /** Exactly these, since a lower number may commit later. */
  private void forget(List<Logged> page) {
    List<BoundSql> deletes =
        page.stream()
            .map(it ->
                BoundSql.system(
                    "delete from " + log + " where " + Triggers.LOG_ID + " = ?", it.id()))
            .toList();
    node.use(session -> {
      session.begin();
      session.batch(deletes);
      session.commit();
    });
  }
}
