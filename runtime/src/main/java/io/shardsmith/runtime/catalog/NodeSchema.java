package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.LocalIndex;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tables that a node really has, as its database lists them. Names are in lower case. */
public record NodeSchema(Map<String, LiveTable> tables) {
  /** A table, with its columns and indexes by name. */
  public record LiveTable(Map<String, LiveColumn> columns, Map<String, LiveIndex> indexes) {}

  /**
   * A column. A bound that it does not have is null.
   *
   * @param hasDefault whether the database fills it when an insert leaves it out
   * @param collation empty for a type that has none
   */
  public record LiveColumn(
      String type,
      boolean nullable,
      boolean hasDefault,
      @Nullable Integer length,
      @Nullable Integer precision,
      @Nullable Integer scale,
      @Nullable Integer secondDigits,
      String collation) {}

  /** An index, with its columns in no order. */
  public record LiveIndex(boolean unique, boolean primary, Set<String> columns) {}

  public static NodeSchema read(Session session) {
    var tables = new HashMap<String, LiveTable>();
    session.query(
        BoundSql.system(session.vendor().columnsQuery()),
        rows -> {
          while (rows.next()) {
            tables
                .computeIfAbsent(
                    name(rows, 1), _ -> new LiveTable(new TreeMap<>(), new TreeMap<>()))
                .columns()
                .put(name(rows, 2), columnOf(rows));
          }
          return tables;
        });
    session.query(
        BoundSql.system(session.vendor().indexesQuery()),
        rows -> {
          while (rows.next()) {
            LiveTable table = tables.get(name(rows, 1));
            if (table != null) {
              var first = new LiveIndex(rows.getBoolean(3), rows.getBoolean(4), new TreeSet<>());
              table
                  .indexes()
                  .computeIfAbsent(name(rows, 2), _ -> first)
                  .columns()
                  .add(name(rows, 5));
            }
          }
          return tables;
        });
    return new NodeSchema(tables);
  }

  public boolean has(LocalIndex index) {
    LiveTable table = tables.get(index.table().name());
    return table != null && table.indexes().containsKey(index.name());
  }

  private static LiveColumn columnOf(Row row) throws SQLException {
    return new LiveColumn(
        name(row, 3),
        row.getBoolean(4),
        row.getBoolean(5),
        row.getIntOrNull(6),
        row.getIntOrNull(7),
        row.getIntOrNull(8),
        row.getIntOrNull(9),
        name(row, 10));
  }

  private static String name(Row row, int column) throws SQLException {
    return Objects.requireNonNullElse(row.getStringOrNull(column), "").toLowerCase(Locale.ROOT);
  }
}
