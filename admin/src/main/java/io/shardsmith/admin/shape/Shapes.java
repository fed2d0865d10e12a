package io.shardsmith.admin.shape;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the tables of a session's schema from its driver, without Shardsmith's own columns. */
public final class Shapes {
  private static final String[] KINDS = {"TABLE", "PARTITIONED TABLE"};

  /** Drivers give an unbounded type some huge size. */
  private static final int LARGEST_SIZE = 10_485_760;

  private final Dialect dialect;
  private final DatabaseMetaData metadata;
  private final @Nullable String catalog;
  private final @Nullable String schema;

  private record Link(String column, String target, String targetColumn) {}

  private Shapes(Dialect dialect, Connection connection) throws SQLException {
    this.dialect = dialect;
    this.metadata = connection.getMetaData();
    this.catalog = connection.getCatalog();
    this.schema = connection.getSchema();
  }

  /** The tables whose names are wanted, in the order of those names. */
  public static List<TableShape> read(Session session, Predicate<String> wanted) {
    Dialect dialect = session.vendor().dialect();
    return session.lend((_, connection) -> new Shapes(dialect, connection).tables(wanted));
  }

  private List<TableShape> tables(Predicate<String> wanted) throws SQLException {
    var names = new ArrayList<String>();
    try (ResultSet rows = metadata.getTables(catalog, schema, "%", KINDS)) {
      while (rows.next()) {
        if (isHere(rows, "") && wanted.test(shown(rows.getString("TABLE_NAME")))) {
          names.add(rows.getString("TABLE_NAME"));
        }
      }
    }
    var tables = new ArrayList<TableShape>();
    for (String name : names) {
      Map<String, ColumnShape> columns = columns(name);
      List<ColumnShape> key = primaryKey(name, columns);
      tables.add(
          new TableShape(
              shown(name),
              quote(name),
              List.copyOf(columns.values()),
              key,
              uniques(name, columns).stream().filter(it -> !it.equals(key)).distinct().toList(),
              references(name, columns)));
    }
    tables.sort(Comparator.comparing(TableShape::name));
    return tables;
  }

  private Map<String, ColumnShape> columns(String table) throws SQLException {
    var columns = new LinkedHashMap<String, ColumnShape>();
    // The names are patterns, in which an underscore stands for any character.
    try (ResultSet rows = metadata.getColumns(catalog, schema, table.replace('\\', '_'), "%")) {
      while (rows.next()) {
        String name = rows.getString("COLUMN_NAME");
        if (isHere(rows, "")
            && rows.getString("TABLE_NAME").equals(table)
            && !shown(name).startsWith("shardsmith_")) {
          String type = rows.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
          long size = rows.getLong("COLUMN_SIZE");
          columns.put(
              name,
              new ColumnShape(
                  shown(name),
                  quote(name),
                  ColumnShape.typeOf(dialect, type),
                  type,
                  size > LARGEST_SIZE ? 0 : (int) size,
                  rows.getInt("DECIMAL_DIGITS"),
                  rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                  "YES".equals(rows.getString("IS_AUTOINCREMENT"))));
        }
      }
    }
    return columns;
  }

  private List<ColumnShape> primaryKey(String table, Map<String, ColumnShape> columns)
      throws SQLException {
    var names = new TreeMap<Integer, String>();
    try (ResultSet rows = metadata.getPrimaryKeys(catalog, schema, table)) {
      while (rows.next()) {
        names.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
      }
    }
    return pick(names.values(), columns);
  }

  private List<List<ColumnShape>> uniques(String table, Map<String, ColumnShape> columns)
      throws SQLException {
    var indexes = new TreeMap<String, List<String>>();
    var partial = new HashSet<String>();
    try (ResultSet rows = metadata.getIndexInfo(catalog, schema, table, true, true)) {
      while (rows.next()) {
        String index = String.valueOf(rows.getString("INDEX_NAME"));
        indexes.computeIfAbsent(index, _ -> new ArrayList<>()).add(rows.getString("COLUMN_NAME"));
        if (rows.getString("FILTER_CONDITION") != null) {
          partial.add(index);
        }
      }
    }
    indexes.keySet().removeAll(partial);
    return indexes.values().stream()
        .filter(columns.keySet()::containsAll)
        .map(names -> pick(names, columns))
        .toList();
  }

  private List<Reference> references(String table, Map<String, ColumnShape> columns)
      throws SQLException {
    var keys = new TreeMap<String, SortedMap<Integer, Link>>();
    try (ResultSet rows = metadata.getImportedKeys(catalog, schema, table)) {
      while (rows.next()) {
        if (isHere(rows, "PK")) {
          keys.computeIfAbsent(rows.getString("FK_NAME"), _ -> new TreeMap<>())
              .put(
                  rows.getInt("KEY_SEQ"),
                  new Link(
                      rows.getString("FKCOLUMN_NAME"),
                      shown(rows.getString("PKTABLE_NAME")),
                      shown(rows.getString("PKCOLUMN_NAME"))));
        }
      }
    }
    return keys.values().stream()
        .map(links -> List.copyOf(links.values()))
        .map(links ->
            new Reference(
                pick(links.stream().map(Link::column).toList(), columns),
                links.getFirst().target(),
                links.stream().map(Link::targetColumn).toList(),
                true))
        .distinct()
        .toList();
  }

  private boolean isHere(ResultSet row, String prefix) throws SQLException {
    return schema == null
        ? Objects.equals(catalog, row.getString(prefix + "TABLE_CAT"))
        : schema.equals(row.getString(prefix + "TABLE_SCHEM"));
  }

  private static List<ColumnShape> pick(
      Collection<String> names, Map<String, ColumnShape> columns) {
    return names.stream().map(columns::get).filter(Objects::nonNull).toList();
  }

  /** H2 keeps in upper case what was written without quotes. */
  private String shown(String name) {
    return dialect == Dialect.H2 && name.equals(name.toUpperCase(Locale.ROOT))
        ? name.toLowerCase(Locale.ROOT)
        : name;
  }

  private String quote(String name) throws SQLException {
    String mark = metadata.getIdentifierQuoteString();
    return mark + name.replace(mark, mark + mark) + mark;
  }
}
