package io.shardsmith.tests.random;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Writes expressions and conditions over some columns, with no thought for keys. */
final class Scalars {
  private final Draft draft;
  private final Dice dice;
  private final List<Expr> columns;

  Scalars(Draft draft, List<Source> sources) {
    this.draft = draft;
    this.dice = draft.dice;
    this.columns = Source.columnsOf(sources);
  }

  Expr column() {
    return dice.pick(columns);
  }

  Optional<Expr> column(Predicate<Type> wanted) {
    List<Expr> fitting = columns.stream().filter(column -> wanted.test(column.type())).toList();
    return fitting.isEmpty() ? Optional.empty() : Optional.of(dice.pick(fitting));
  }

  /** A column of the type, or failing that a literal. */
  Expr operand(Type type) {
    return column(type::fits).orElseGet(() -> draft.literal(type));
  }

  /** Holds no parameter, so that it can be repeated in GROUP BY. */
  Expr expression(Type type) {
    Expr x = operand(type);
    if (x.isConstant() || type == Type.NUMBER || dice.percent(75)) {
      return x;
    }
    String literal = draft.literal(type).sql();
    return x.in(
        draft
            .<String>choice()
            .or(3, () -> "coalesce(%s, " + (dice.percent(50) ? literal : operand(type).sql()) + ")")
            .or(1, () -> "nullif(%s, " + literal + ")")
            .or(2, () -> "case when " + comparison(draft::literal) + " then %s end")
            .or(4, () -> dice.pick("abs(%s)", "%s + 1", "(0 - %s)", "%s * 2"))
            .onlyIf(type.isInteger() || type == Type.DECIMAL)
            .or(2, () -> dice.pick("mod(%s, 2)", "%s + " + operand(type).sql()))
            .onlyIf(type.isInteger())
            .or(
                4,
                () ->
                    dice.pick("lower(%s)", "substring(%s, 1, 1)", "concat(%s, 'x')", "(%s || 'x')"))
            .onlyIf(type.isText())
            .take());
  }

  /** A condition that most rows pass, and that is safe as an operand of AND. */
  String filter() {
    return draft
        .<String>choice()
        .or(10, () -> comparison(draft::value))
        .or(3, "or", () -> "(" + filter() + " or " + filter() + ")")
        .or(1, "not", () -> "not (" + filter() + " and " + filter() + ")")
        .or(1, "list of non-keys", this::membership)
        .or(1, this::range)
        .take();
  }

  private String comparison(Function<Type, Expr> value) {
    Expr x = column();
    return draft
        .<String>choice()
        .or(8, () -> x.sql() + operator() + value.apply(x.type()).sql())
        .or(2, () -> x.sql() + operator() + column(x.type()::comparesWith).orElseThrow().sql())
        .or(2, () -> x.sql() + dice.pick(" is not null", " is not null", " is null"))
        .or(2, () -> x.sql() + dice.pick(" like 'a%'", " not like '_ '"))
        .onlyIf(x.type().isText())
        .take();
  }

  String operator() {
    return dice.pick(" <> ", " <> ", " >= ", " >= ", " <= ", " <= ", " > ", " < ", " = ");
  }

  private String membership() {
    Expr x = column();
    return x.sql() + dice.pick(" in (", " not in (") + draft.listParameter(x.type()).sql() + ")";
  }

  private String range() {
    Expr x = column();
    return "%s %s %s and %s"
        .formatted(
            x.sql(),
            dice.pick("between", "not between", "not between"),
            draft.value(x.type()).sql(),
            draft.value(x.type()).sql());
  }
}
