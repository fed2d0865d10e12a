package io.shardsmith.admin.move.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.LiveColumn;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A table as a node lists it, so that columns which no model knows travel too.
 *
 * @param name in the case that the database gave
 * @param fields in the order of their names, since nodes may differ in the columns' order
 */
public record LiveTable(Dialect dialect, String name, List<Field> fields) {
  /** In a system table that holds rows of every group, the column that says which. */
  static final String GROUP_COLUMN = "group_name";

  /**
   * A column.
   *
   * @param declared all that must be the same on two nodes for its values to be
   */
  public record Field(
      LiveColumn column, String type, String declared, boolean key, boolean stored) {
    boolean isNamed(String name) {
      return column.name().equalsIgnoreCase(name);
    }
  }

  /** Every table of the node, by its name in lower case. */
  public static Map<String, LiveTable> readAll(Session session) {
    return read(session, "");
  }

  /** Those of these tables that the node has. */
  public static Map<String, LiveTable> read(Session session, List<LiveTable> tables) {
    String names = tables.stream().map(it -> literal(it.name)).collect(joining(", "));
    return read(session, " where table_name in (" + names + ")");
  }

  private static Map<String, LiveTable> read(Session session, String where) {
    Dialect dialect = session.vendor().dialect();
    String listing = Rows.of(dialect).columnsQuery();
    var tables = new TreeMap<String, LiveTable>();
    session.query(
        BoundSql.system("select * from (" + listing + ") listed" + where),
        rows -> {
          while (rows.next()) {
            var table = new LiveTable(dialect, rows.getString(1), new ArrayList<>());
            String type = rows.getString(3);
            var column = LiveColumn.of(dialect, rows.getString(2), type);
            tables
                .computeIfAbsent(table.id(), _ -> table)
                .fields
                .add(
                    new Field(
                        column, type, rows.getString(4), rows.getBoolean(5), rows.getBoolean(6)));
          }
          return tables;
        });
    tables.values().forEach(it -> it.fields.sort(Comparator.comparing(f -> f.column.name())));
    return tables;
  }

  /** Its name as the model spells it. */
  public String id() {
    return name.toLowerCase(Locale.ROOT);
  }

  public String quoted() {
    return LiveColumn.quote(dialect, name);
  }

  /** Whether it is a system table with rows of every group, such as the outbox. */
  public boolean isShared() {
    return id().startsWith("shardsmith_")
        && !id().startsWith("shardsmith_index_")
        && has(GROUP_COLUMN)
        && has(Table.TOKEN_COLUMN);
  }

  public List<Field> key() {
    return fields.stream().filter(Field::key).toList();
  }

  /** All but generated columns. */
  List<Field> stored() {
    return fields.stream().filter(Field::stored).toList();
  }

  String quote(Field field) {
    return field.column.quoted(dialect);
  }

  String quoteAll(List<Field> some) {
    return some.stream().map(this::quote).collect(joining(", "));
  }

  /** Stands for its name in those of its triggers, which have room for no more than it has. */
  String tag() {
    return HexFormat.of().toHexDigits(Tokens.of(id().getBytes(UTF_8)));
  }

  /** For names. MariaDB reads a backslash in text by its mode, so its values go as hexadecimal. */
  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private boolean has(String column) {
    return fields.stream().anyMatch(field -> field.isNamed(column));
  }
}
