package io.shardsmith.admin.verify;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.EventualUpkeep;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.Scan;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks that an eventual index has exactly the entries of its rows. A difference counts only if
 * neither side changes while the index catches up, twice over.
 */
final class EventualAudit {
  private static final int FURTHER_LOOKS = 2;

  private final Audit audit;
  private final AdminCluster cluster;
  private final GlobalIndex index;
  private final EventualUpkeep upkeep;
  private final Table entryTable;
  private final Side rows;
  private final Side entries;

  /** What the row would have at some entry's key, and what is there. Either may be absent. */
  private record Pair(@Nullable RowImage wanted, @Nullable RowImage found) {
    boolean agrees() {
      return same(wanted, found);
    }

    boolean isAs(Pair other) {
      return same(wanted, other.wanted) && same(found, other.found);
    }

    private static boolean same(@Nullable RowImage one, @Nullable RowImage other) {
      return (one == null || other == null)
          ? (one == null && other == null)
          : Arrays.deepEquals(one.values().toArray(), other.values().toArray());
    }
  }

  /** The indexed table or the entry table. It gives its rows with the entry table's columns. */
  private final class Side {
    private final Table table;
    private final List<Column> columns;
    private final Scan<RowImage> scan;

    Side(Table table) {
      this.table = table;
      this.columns = namesakes(entryTable.columns(), table);
      this.scan = Scan.ofRows(cluster.vendor(), table, columns);
    }

    /** Leaves out the rows that have no term. */
    List<RowImage> asEntries(List<RowImage> page) {
      return page.stream()
          .map(row ->
              new RowImage(entryTable.columns(), Arrays.asList(row.valuesOf(columns)), row.token()))
          .filter(entry -> !Arrays.asList(entry.valuesOf(entryTable.shardKey())).contains(null))
          .toList();
    }

    long tokenOf(RowImage entry) {
      return Key.of(entry, namesakes(table.shardKey(), entryTable)).tokenIn(table);
    }

    Node nodeOf(RowImage entry) {
      return cluster
          .map()
          .group(requireNonNull(table.group()).name())
          .ownerOf(tokenOf(entry))
          .node();
    }

    /** What it has for these entries, by their keys in the entry table. */
    Map<Key, RowImage> find(List<RowImage> wanted) {
      List<Column> primaryKey = namesakes(table.primaryKey(), entryTable);
      var found = new HashMap<Key, RowImage>();
      wanted.stream()
          .collect(
              Collectors.groupingBy(
                  this::nodeOf,
                  Collectors.mapping(entry -> Key.of(entry, primaryKey), Collectors.toList())))
          .forEach((node, keys) ->
              asEntries(node.run(session -> scan.find(session, table, keys, false)))
                  .forEach(entry -> found.put(keyOf(entry), entry)));
      return found;
    }
  }

  EventualAudit(Audit audit, GlobalIndex index, EventualUpkeep upkeep) {
    this.audit = audit;
    this.cluster = audit.cluster();
    this.index = index;
    this.upkeep = upkeep;
    this.entryTable = requireNonNull(index.entries());
    this.rows = new Side(index.table());
    this.entries = new Side(entryTable);
  }

  /** An entry that has a row is judged from the row's side, so that it is reported once. */
  void run() {
    upkeep.catchUp();
    check(rows, pair -> pair.wanted() != null);
    audit.checked(0, check(entries, pair -> pair.wanted() == null));
  }

  private long check(Side side, Predicate<Pair> judged) {
    Tally tally = audit.tally("index " + index.name(), cluster.nodes(), side.table.name());
    side.scan.onEach(
        cluster.nodes(),
        node ->
            side.scan.forEachPage(
                node,
                page -> {
                  handle(lastingDifferences(side.asEntries(page), judged));
                  tally.add(page.size());
                }));
    return tally.done();
  }

  private List<RowImage> lastingDifferences(List<RowImage> page, Predicate<Pair> judged) {
    Function<RowImage, Pair> first = look(page);
    List<RowImage> suspects =
        page.stream()
            .filter(it -> !first.apply(it).agrees() && judged.test(first.apply(it)))
            .toList();
    for (int i = 0; i < FURTHER_LOOKS && !suspects.isEmpty(); i++) {
      upkeep.catchUp();
      Function<RowImage, Pair> again = look(suspects);
      suspects = suspects.stream().filter(it -> again.apply(it).isAs(first.apply(it))).toList();
    }
    return suspects;
  }

  private Function<RowImage, Pair> look(List<RowImage> page) {
    Map<Key, RowImage> wanted = rows.find(page);
    Map<Key, RowImage> found = entries.find(page);
    return entry -> new Pair(wanted.get(keyOf(entry)), found.get(keyOf(entry)));
  }

  private void handle(List<RowImage> wrong) {
    if (audit.repairs() && !wrong.isEmpty()) {
      audit.mend(index.name(), () -> upkeep.mend(wrong, rows::tokenOf));
      return;
    }
    List<Column> primaryKey = namesakes(index.table().primaryKey(), entryTable);
    for (RowImage entry : wrong) {
      audit.report(
          Finding.Kind.WRONG_ENTRY,
          () ->
              new Finding(
                  Finding.Kind.WRONG_ENTRY,
                  index.name(),
                  "the index does not have this row as the table does",
                  Key.of(entry, entryTable.shardKey()).describe(entryTable.shardKey()),
                  List.of(
                      new Finding.Row(
                          rows.nodeOf(entry).name(),
                          rows.tokenOf(entry),
                          Key.of(entry, primaryKey).describe(primaryKey)))));
    }
  }

  private Key keyOf(RowImage entry) {
    return Key.of(entry, entryTable.primaryKey());
  }

  private static List<Column> namesakes(List<Column> columns, Table table) {
    return columns.stream()
        .map(column ->
            table.columns().stream()
                .filter(it -> it.name().equals(column.name()))
                .findFirst()
                .orElseThrow())
        .toList();
  }
}
