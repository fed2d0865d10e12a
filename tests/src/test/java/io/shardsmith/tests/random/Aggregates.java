package io.shardsmith.tests.random;

import java.util.List;
import java.util.Optional;

/** Writes aggregate and window functions whose values do not depend on the order of the rows. */
final class Aggregates {
  private final Draft draft;
  private final Dice dice;
  private final Block block;
  private final Scalars scalars;

  Aggregates(Draft draft, Block block) {
    this.draft = draft;
    this.dice = draft.dice;
    this.block = block;
    this.scalars = block.scalars();
  }

  /** An aggregate of the item's type, if there is one. */
  Optional<Expr> like(Expr item) {
    if (item.type().isInteger() && dice.percent(40)) {
      return Optional.of(count());
    }
    return item.type().hasMinAndMax(draft.vendor.engine())
        ? Optional.of(item.in(dice.pick("min(%s)", "max(%s)")))
        : Optional.empty();
  }

  Expr number() {
    return draft
        .<Expr>choice()
        .or(5, this::count)
        .or(4, "sum", () -> total("sum", ""))
        .or(3, "avg", () -> total("avg", ""))
        .or(2, "distinct aggregate", () -> total(dice.pick("sum", "avg"), "distinct "))
        .or(3, "expression over aggregates", this::expression)
        .take();
  }

  private Expr count() {
    String column = scalars.column().sql();
    String keyPart = block.keyed().map(source -> dice.pick(source.key()).sql()).orElse(column);
    return new Expr(
        draft
            .<String>choice()
            .or(5, () -> "count(*)")
            .or(2, () -> "count(" + column + ")")
            .or(2, "distinct aggregate", () -> "count(distinct " + column + ")")
            .or(2, "distinct aggregate", () -> "count(distinct " + keyPart + ")")
            .or(1, "filtered aggregate", () -> "count(*) filter (where " + scalars.filter() + ")")
            .onlyIf(!draft.vendor.isMariaDb())
            .take(),
        Type.LONG);
  }

  private Expr total(String function, String distinct) {
    Type type =
        scalars.column(t -> t.isNumeric() && t != Type.NUMBER).map(Expr::type).orElse(Type.INT);
    String sql = function + "(" + distinct + scalars.expression(type).sql() + ")";
    return new Expr(sql, type == Type.DOUBLE ? Type.DOUBLE : Type.NUMBER);
  }

  private Expr expression() {
    String x = scalars.operand(Type.INT).sql();
    return draft
        .<Expr>choice()
        .or(1, () -> new Expr("coalesce(sum(" + x + "), 0)", Type.NUMBER))
        .or(1, () -> new Expr("sum(" + x + ") / nullif(count(*), 0)", Type.NUMBER))
        .or(1, () -> new Expr("max(" + x + ") - min(" + x + ")", Type.LONG))
        .or(1, () -> new Expr(count().sql() + " + " + draft.value(Type.INT).sql(), Type.LONG))
        .or(1, () -> new Expr("case when count(*) > 2 then max(" + x + ") else 0 end", Type.LONG))
        .take();
  }

  String having() {
    Expr number = number();
    return number.sql() + scalars.operator() + draft.value(number.type()).sql();
  }

  /** A window function of the item's type, if there is one. */
  Optional<Expr> window(Expr item, List<Expr> partition) {
    String by = partition.isEmpty() ? "" : "partition by " + Expr.list(partition);
    String order = by + " order by " + scalars.column().sql() + dice.pick("", " desc");
    String total = order + ", " + Expr.list(block.identity());
    boolean isTotal = !block.identity().isEmpty();
    boolean counts = item.type().isInteger();
    boolean hasMax = item.type().hasMinAndMax(draft.vendor.engine());
    return Optional.ofNullable(
            draft
                .<String>choice()
                .or(
                    4,
                    () -> dice.pick("rank()", "dense_rank()", "count(*)") + " over (" + order + ")")
                .onlyIf(counts)
                .or(2, () -> "count(*) over (" + by + ")")
                .onlyIf(counts)
                .or(4, () -> "row_number() over (" + total + ")")
                .onlyIf(counts && isTotal)
                .or(2, () -> "lag(" + item.sql() + ") over (" + total + ")")
                .onlyIf(isTotal && !item.isConstant())
                .or(
                    2,
                    () ->
                        hasMax
                            ? "max(" + item.sql() + ") over (" + dice.pick(by, order) + ")"
                            : null)
                .take())
        .map(sql -> new Expr(sql.replace("( ", "("), counts ? Type.LONG : item.type()));
  }
}
