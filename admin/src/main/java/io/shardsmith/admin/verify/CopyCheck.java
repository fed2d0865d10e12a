package io.shardsmith.admin.verify;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.access.Key;
import io.shardsmith.admin.access.RowCopies;
import io.shardsmith.admin.access.RowCopies.Digest;
import io.shardsmith.admin.access.Tally;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Compares one node's replicated tables with the catalog's, row by row. */
final class CopyCheck {
  private final Audit audit;
  private final Node catalog;
  private final List<RowCopies> tables;
  private final Node node;
  private final Consumer<Runnable> whileLevel;
  private boolean lastRound = true;
  private boolean allMended = true;

  /**
   * Prepares a check.
   *
   * @param catalog has the true rows; another node stands in for a catalog that was restored
   * @param whileLevel runs work while no write is on its way from the catalog to the node
   */
  CopyCheck(
      Audit audit, List<RowCopies> tables, Node catalog, Node node, Consumer<Runnable> whileLevel) {
    this.audit = audit;
    this.catalog = catalog;
    this.tables = tables;
    this.node = node;
    this.whileLevel = whileLevel;
  }

  /**
   * Says whether every repair worked. One may need another first, so failures get a second round.
   */
  boolean run() {
    lastRound = !audit.repairs();
    round();
    if (!allMended) {
      lastRound = true;
      allMended = true;
      round();
    }
    return allMended;
  }

  /** Extra rows go from the children up, and others come from the parents down. */
  private void round() {
    tables.reversed().forEach(table -> compare(table, node, catalog));
    tables.forEach(table -> compare(table, catalog, node));
  }

  private void compare(RowCopies table, Node scanned, Node other) {
    boolean seekingExtras = scanned.equals(node);
    String name = table.table().name();
    Tally tally = audit.tally("table " + name + " on " + node.name(), List.of(scanned), name);
    table
        .scan()
        .forEachPage(
            scanned,
            page -> {
              Map<Key, Digest> others =
                  digests(other, table, page.stream().map(Digest::key).toList());
              List<Key> suspects =
                  page.stream()
                      .filter(row ->
                          seekingExtras
                              ? !others.containsKey(row.key())
                              : !row.equals(others.get(row.key())))
                      .map(Digest::key)
                      .toList();
              if (!suspects.isEmpty()) {
                whileLevel.accept(() -> lookAgain(table, suspects, seekingExtras));
              }
              tally.add(page.size());
            });
    audit.checked(seekingExtras ? tally.done() : 0, 0);
  }

  private void lookAgain(RowCopies table, List<Key> keys, boolean seekingExtras) {
    Map<Key, Digest> truth = digests(catalog, table, keys);
    Map<Key, Digest> copy = digests(node, table, keys);
    List<Column> primaryKey = table.table().primaryKey();
    for (Key key : keys) {
      Digest right = truth.get(key);
      Digest actual = copy.get(key);
      if (Objects.equals(right, actual) || seekingExtras != (right == null)) {
        continue;
      }
      if (right == null) {
        differs(
            table,
            key,
            "the catalog has no such row",
            (_, to) -> table.delete(to, primaryKey, key));
      } else if (actual == null) {
        differs(
            table,
            key,
            "the row is missing",
            (from, to) -> table.insert(from, to, key, OptionalLong.empty()));
      } else {
        String columns = String.join(", ", table.differingColumns(right, actual));
        differs(
            table, key, "it differs in " + columns, (from, to) -> table.overwrite(from, to, key));
      }
    }
  }

  private void differs(
      RowCopies copies, Key key, String detail, BiConsumer<Session, Session> repair) {
    Table table = copies.table();
    if (!audit.repairs()) {
      var row = new Finding.Row(node.name(), null, key.describe(table.primaryKey()));
      audit.report(Finding.Kind.DIFFERENT_COPY, table.name(), detail, row);
      return;
    }
    Runnable copy = () -> catalog.use(from -> node.use(to -> repair.accept(from, to)));
    allMended &= lastRound ? audit.mend(table.name(), copy) : succeeds(copy);
  }

  private static boolean succeeds(Runnable repair) {
    try {
      repair.run();
      return true;
    } catch (DatabaseException _) {
      return false;
    }
  }

  private static Map<Key, Digest> digests(Node node, RowCopies table, List<Key> keys) {
    return node.run(session -> table.digests(session, keys, false));
  }
}
