package io.shardsmith.tests.random;

import java.util.List;

/**
 * One item of a FROM clause.
 *
 * @param sql as it is written there
 * @param key the columns that the generator takes for the shard key, which a near miss only looks
 *     like; empty if there are none
 * @param identity the columns that tell its rows apart; empty if unknown
 * @param table null unless it is a plain table
 */
record Source(
    String sql, int group, List<Expr> columns, List<Expr> key, List<Expr> identity, Table table) {

  static Source of(Table table, String alias) {
    return new Source(
        alias.equals(table.name()) ? alias : table.name() + " " + alias,
        table.group(),
        qualified(alias, table.columns()),
        qualified(alias, table.key()),
        qualified(alias, table.primaryKey()),
        table);
  }

  /** A derived table or a use of a CTE, whose first {@code keyParts} columns pass for the key. */
  static Source over(String text, String alias, int group, List<Expr> outputs, int keyParts) {
    List<Expr> columns = outputs.stream().map(output -> output.in(alias + ".%s")).toList();
    return new Source(
        text + " " + alias, group, columns, columns.subList(0, keyParts), List.of(), null);
  }

  boolean isKeyed() {
    return !key.isEmpty();
  }

  Expr column(Table.Column column) {
    return columns.get(table.columns().indexOf(column));
  }

  static List<Expr> columnsOf(List<Source> sources) {
    return sources.stream().flatMap(source -> source.columns().stream()).toList();
  }

  private static List<Expr> qualified(String alias, List<Table.Column> columns) {
    return columns.stream().map(c -> new Expr(alias + "." + c.name(), c.type())).toList();
  }
}
