package io.shardsmith.processor.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The tables that hold eventual indexes, and the schemas in which a query can use them. */
public final class EntryTables {
  private static final String PREFIX = Table.RESERVED_PREFIX + "index_";

  private EntryTables() {}

  /** The entries of an eventual index: copies of some columns, sharded by the term. */
  public static Table of(Table table, GlobalIndex index) {
    List<String> term = index.term().stream().map(Column::name).toList();
    Map<String, Column> copies = new LinkedHashMap<>();
    for (Column it : table.columns()) {
      if (copies(table, index, it.name())) {
        copies.put(
            it.name(),
            new Column(
                it.name(),
                it.type(),
                it.nullable() && !term.contains(it.name()),
                it.length(),
                it.precision(),
                it.scale(),
                Optional.empty(),
                it.vendorTypes(),
                it.byteCompared(),
                true));
      }
    }
    return shardedByTerm(PREFIX + index.name(), List.copyOf(copies.values()), table, index);
  }

  /** Whether the index's entries have this column. */
  public static boolean copies(Table table, GlobalIndex index, String column) {
    return index.eventual().orElseThrow().covers().contains(column)
        || Stream.concat(index.term().stream(), table.primaryKey().stream())
            .anyMatch(it -> it.name().equals(column));
  }

  /**
   * The schema with the table placed as the index's entries are, so that they can stand in for it.
   */
  public static Schema standingIn(Schema schema, Table table, GlobalIndex index) {
    return schema.with(
        it -> it.equals(table) ? shardedByTerm(table.name(), table.columns(), table, index) : it);
  }

  /** The name of the index whose entries stand in for this table, if they do. */
  public static Optional<String> indexBehind(Table table) {
    return table
        .group()
        .filter(group -> group.startsWith(PREFIX))
        .map(group -> group.substring(PREFIX.length()));
  }

  /** The schema in which eventual indexes lead to keys as the others do. */
  public static Schema readable(Schema schema) {
    return schema.with(it ->
        new Table(
            it.name(),
            it.distribution(),
            it.columns(),
            it.primaryKey(),
            it.localIndexes(),
            it.globalIndexes().stream().map(GlobalIndex::asReadable).toList(),
            it.foreignKeys()));
  }

  private static Table shardedByTerm(
      String name, List<Column> columns, Table table, GlobalIndex index) {
    UnaryOperator<Column> own =
        column ->
            columns.stream()
                .filter(it -> it.name().equals(column.name()))
                .findFirst()
                .orElseThrow();
    return new Table(
        name,
        new Distribution.Sharded(PREFIX + index.name(), index.term().stream().map(own).toList()),
        columns,
        Stream.concat(index.term().stream(), table.primaryKey().stream())
            .map(own)
            .distinct()
            .toList(),
        List.of(),
        List.of(),
        List.of());
  }
}
