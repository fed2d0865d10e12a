package io.shardsmith.admin.adopt;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.adopt.PlainTable.PlainIndex;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.outbox.Backlog;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Makes the last node a plain database. It goes by what the database has, so it also undoes an
 * adoption that stopped halfway. The system tables go last, so it can be run again.
 */
public final class Detachment {
  private static final String FOLDED = PlainSchema.OURS + "folded_";

  /** The kind of name that an index has until the one that it replaces is gone. */
  private static final String SUCCESSOR = "plain";

  private final AdminCluster cluster;
  private final Node node;
  private final PlainSql sql;
  private final OnlineDdl ddl;

  public Detachment(AdminCluster cluster) {
    this.cluster = cluster;
    this.node = cluster.catalog();
    this.sql = PlainSql.of(cluster.vendor());
    this.ddl = new OnlineDdl(cluster, node);
  }

  /** What {@link #run} would do, in lines for a person. */
  public List<String> plan() {
    requireNothingLost();
    var plan = new ArrayList<String>();
    plan.add("drop Shardsmith's own tables and triggers, so that no client of it works any more");
    for (PlainTable table : usersTables()) {
      for (PlainIndex index : globalIndexesOf(table)) {
        boolean folded = index.columns().stream().anyMatch(it -> it.startsWith(FOLDED));
        plan.add(
            "make %s an ordinary %sindex on %s (%s)%s"
                .formatted(
                    index.exactName().toLowerCase(Locale.ROOT),
                    index.unique() ? "unique " : "",
                    table.name(),
                    termOf(index),
                    folded ? ", which ignores case only as far as the database does" : ""));
      }
      List<String> columns =
          ourColumnsOf(table).stream().filter(Detachment::isForSharding).toList();
      if (!columns.isEmpty()) {
        plan.add("drop " + String.join(", ", columns) + " from " + table.name());
      }
    }
    return plan;
  }

  public void run() {
    var leftovers = new Leftovers(cluster);
    try (var _ = cluster.takeTurn()) {
      requireNothingLost();
      // Uniqueness passes to the new indexes before other writers are let in.
      for (PlainTable table : usersTables()) {
        globalIndexesOf(table).forEach(index -> createSuccessor(table, index));
      }
      leftovers.dropTriggers(PlainSchema.OURS);
      dropChecks();
      for (PlainTable table : usersTables()) {
        globalIndexesOf(table).forEach(index -> sql.dropIndex(table, index).forEach(ddl::run));
        ourColumnsOf(table).forEach(column -> remove(table, column));
      }
      usersTables().forEach(this::renameIndexes);
    }
    leftovers.dropTables(PlainSchema.OURS);
  }

  private void requireNothingLost() {
    cluster.refresh();
    if (cluster.nodes().size() > 1) {
      throw new ClusterException(
          "the cluster has %d nodes; run remove-node until one is left"
              .formatted(cluster.nodes().size()));
    }
    new Mover(cluster).requireFixedLayout();
    Set<String> indexing =
        cluster.readModel().indexes().stream()
            .flatMap(index -> EventualIndexes.kindsOf(index.name()).stream())
            .collect(toSet());
    long messages =
        cluster.attempt(Backlog::byKind).entrySet().stream()
            .filter(kind -> !indexing.contains(kind.getKey()))
            .mapToLong(kind -> kind.getValue().pending())
            .sum();
    if (messages > 0) {
      throw new ClusterException(
          "%d messages or saga steps would be lost; let the application deliver them, and see status"
              .formatted(messages));
    }
  }

  private void createSuccessor(PlainTable table, PlainIndex index) {
    String name = Names.prefix(SUCCESSOR) + index.exactName().toLowerCase(Locale.ROOT);
    boolean duplicates =
        table.indexes().values().stream()
            .anyMatch(other ->
                other.unique() == index.unique()
                    && other
                        .columns()
                        .equals(index.columns().subList(0, index.columns().size() - 1)));
    if (!duplicates) {
      cluster.progress().update("indexing " + table.name(), 0, 0);
      String create = sql.indexDdl(name, table.name(), index.unique(), termOf(index));
      ddl.createIndex(table.name(), name, List.of(create));
    }
  }

  /** H2's guards are constraints. */
  private void dropChecks() {
    BoundSql select =
        BoundSql.system(
            "select table_name, constraint_name from information_schema.table_constraints"
                + " where constraint_type = 'CHECK' and table_schema = "
                + cluster.vendor().currentSchema());
    node
        .run(session -> session.list(select, row -> Map.entry(row.getString(1), row.getString(2))))
        .stream()
        .filter(
            check -> PlainSchema.isOurs(check.getValue()) && !PlainSchema.isOurs(check.getKey()))
        .map(check -> sql.alter(check.getKey(), "drop constraint " + sql.exact(check.getValue())))
        .forEach(ddl::run);
  }

  /** Any other column of ours is one that a partial or long unique index of the user's needs. */
  private void remove(PlainTable table, String column) {
    cluster.progress().update("dropping " + table.name() + "." + column, 0, 0);
    String name = sql.name(column);
    ddl.run(
        sql.alter(
            table.name(),
            isForSharding(column)
                ? "drop column " + name
                : "rename column "
                    + name
                    + " to "
                    + sql.name(column.substring(PlainSchema.OURS.length()))));
  }

  private void renameIndexes(PlainTable table) {
    table
        .indexes()
        .forEach((name, index) -> {
          if (PlainSchema.isOurs(name)) {
            String own = name.replaceFirst(PlainSchema.OURS + "(" + SUCCESSOR + "_)?", "");
            ddl.run(sql.renameIndex(table.name(), index.exactName(), own));
          }
        });
  }

  private String termOf(PlainIndex index) {
    return index.columns().stream()
        .filter(column -> !column.equals(Table.TOKEN_COLUMN))
        .map(it ->
            it.startsWith(FOLDED) ? sql.ignoringCase(it.substring(FOLDED.length())) : sql.name(it))
        .collect(joining(", "));
  }

  private List<PlainTable> usersTables() {
    return node.run(PlainSchema::read).tables().values().stream()
        .filter(table -> !PlainSchema.isOurs(table.name()))
        .toList();
  }

  private static List<PlainIndex> globalIndexesOf(PlainTable table) {
    return table.indexes().values().stream()
        .filter(index -> index.columns().size() > 1)
        .filter(index -> index.columns().getLast().equals(Table.TOKEN_COLUMN))
        .toList();
  }

  private static List<String> ourColumnsOf(PlainTable table) {
    return table.columns().keySet().stream().filter(PlainSchema::isOurs).toList();
  }

  private static boolean isForSharding(String column) {
    return column.equals(Table.TOKEN_COLUMN) || column.startsWith(FOLDED);
  }
}
