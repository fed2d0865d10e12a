package io.shardsmith.tests.random;

import io.shardsmith.tests.random.Table.Column;
import io.shardsmith.tests.random.Table.Role;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes inserts and upserts. Some repeat a primary key, and then must fail as one database does.
 */
final class Inserts {
  private final Draft draft;
  private final Dice dice;
  private final Table table;
  private final List<Column> columns;

  Inserts(Draft draft, Table table) {
    this.draft = draft;
    this.dice = draft.dice;
    this.table = table;
    this.columns =
        dice.shuffled(
            table.columns().stream()
                .filter(c -> c.role() != Role.NULLABLE || dice.percent(30))
                .toList());
  }

  /** The value, with a stand-in for null if the column needs one. */
  static Expr fitted(Draft draft, Column column, Expr value) {
    return column.role() == Role.NULLABLE || value.isConstant()
        ? value
        : value.in("coalesce(%s, " + draft.literal(column.type()).sql() + ")");
  }

  String values() {
    return head()
        + " values "
        + String.join(", ", dice.several(1, dice.percent(40) ? 3 : 1, this::row));
  }

  String upsert() {
    // With a second unique index, MariaDB updates whichever row clashes first.
    Column column = dice.pick(columns.stream().filter(c -> !table.isUnique(c)).toList());
    if (column.role() == Role.KEY) {
      draft.miss("key assigned");
    }
    String name = column.name();
    String insert = head() + " values " + row();
    if (draft.vendor.isMariaDb()) {
      return insert
          + " on duplicate key update "
          + name
          + " = "
          + dice.pick("values(" + name + ")", value(column));
    }
    String update = "update set " + name + " = " + dice.pick("excluded." + name, value(column));
    return insert
        + " on conflict ("
        + Table.names(table.primaryKey())
        + ") do "
        + dice.pick("nothing", update, update);
  }

  String select() {
    int group =
        draft
            .<Integer>choice()
            .or(10, table::group)
            .nearMiss(2, "insert from replicated rows", () -> Table.REPLICATED)
            .nearMiss(table.isReplicated() ? 8 : 1, "insert from another group", draft::otherGroup)
            .take();
    var block = new Block(draft, draft.source(group));
    Source source = block.sources.getFirst();
    new Blocks(draft, 2).filtered(block).aimed();
    boolean colocated = group == table.group() && source.isKeyed();
    Function<Column, Expr> any =
        column -> fitted(draft, column, block.scalars().expression(column.type()));
    Function<Column, Expr> key =
        draft
            .<Function<Column, Expr>>choice()
            .or(10, () -> colocated ? column -> source.key().get(table.key().indexOf(column)) : any)
            .nearMiss(4, "insert under another column as key", () -> any)
            .nearMiss(
                3,
                "insert under a given key",
                () -> column -> draft.key().get(table.key().indexOf(column)))
            .onlyIf(!table.isReplicated())
            .take();
    List<Expr> items =
        columns.stream()
            .map(column ->
                switch (column.role()) {
                  case KEY -> key.apply(column);
                  case ID -> freshId(source);
                  case REQUIRED, NULLABLE -> any.apply(column);
                })
            .toList();
    String limit =
        draft
            .<String>choice()
            .or(10, () -> "")
            .nearMiss(
                2,
                "insert of limited rows",
                () -> " order by " + Expr.list(source.identity()) + " limit 2")
            .take();
    return head() + " select " + Expr.list(items) + block.sql() + limit;
  }

  /** An id that no row has, and that differs between the source's rows as far as it can. */
  private Expr freshId(Source source) {
    String digits =
        source.identity().stream()
            .filter(column -> column.type().isInteger())
            .map(Expr::sql)
            .reduce("1", (high, low) -> "(" + high + ") * 20 + " + low);
    return new Expr(digits + " + 100", Type.INT);
  }

  private String head() {
    return "insert into " + table.name() + " (" + Table.names(columns) + ")";
  }

  private String row() {
    return columns.stream().map(this::value).collect(Collectors.joining(", ", "(", ")"));
  }

  private String value(Column column) {
    return (column.role() == Role.KEY ? draft.parameter(column.type()) : draft.value(column.type()))
        .sql();
  }
}
