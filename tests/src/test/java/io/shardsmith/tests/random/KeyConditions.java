package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes the conditions that confine a table to some keys, and those that only seem to. */
final class KeyConditions {
  private final Draft draft;
  private final Dice dice;
  private final Source source;
  private final List<Expr> key;
  private final Scalars scalars;

  private KeyConditions(Draft draft, Source source) {
    this.draft = draft;
    this.dice = draft.dice;
    this.source = source;
    this.key = source.key();
    this.scalars = new Scalars(draft, List.of(source));
  }

  /** A condition for the draft's aim, safe as an operand of AND. */
  static String on(Draft draft, Source source) {
    var conditions = new KeyConditions(draft, source);
    boolean one = draft.aim == Draft.Aim.ONE;
    return draft
        .<String>choice()
        .or(65, () -> one ? conditions.oneKey() : conditions.severalKeys())
        .or(35, conditions::nearMiss)
        .onlyIf(draft.mayMiss())
        .take();
  }

  private List<Expr> sharedKey() {
    return source.group() == draft.home ? draft.key() : anotherKey();
  }

  private List<Expr> anotherKey() {
    return draft.anotherKey(source.group());
  }

  private String oneKey() {
    return draft
        .<String>choice()
        .or(10, "key = value", () -> Expr.equal(key, sharedKey()))
        .or(2, "key = value", () -> Expr.equal(sharedKey(), key))
        .or(2, "row value", this::rowValue)
        .or(1, "key in each branch of an or", () -> branches(this::sharedKey))
        .nearMiss(
            1, "key = literal", () -> Expr.equal(key, each(part -> draft.literal(part.type()))))
        .nearMiss(1, "another key value", () -> Expr.equal(key, anotherKey()))
        .nearMiss(
            Expr.types(key).contains(Type.CODE) ? 12 : 2,
            "key = column = value",
            this::throughColumn)
        .take();
  }

  private String rowValue() {
    Expr extra = scalars.column();
    List<Expr> left = new ArrayList<>(key);
    List<Expr> right = new ArrayList<>(sharedKey());
    if (key.size() == 1 || dice.percent(30)) {
      int position = dice.between(0, key.size());
      left.add(position, extra);
      right.add(position, dice.percent(50) ? extra : draft.parameter(extra.type()));
    }
    return Expr.row(left) + " = " + Expr.row(right);
  }

  /** Sound only if the column compares as the key does, which text may not. */
  private String throughColumn() {
    List<Expr> between = each(part -> scalars.column(part.type()::comparesWith).orElseThrow());
    List<Expr> values = between.stream().map(column -> draft.parameter(column.type())).toList();
    return Expr.equal(key, between) + " and " + Expr.equal(between, values);
  }

  private String severalKeys() {
    boolean indexed = source.table() != null && !source.table().indexes().isEmpty();
    boolean saltable = draft.isSaltable(source.group());
    return draft
        .<String>choice()
        .or(6, "key in a list parameter", () -> inList(key, this::anotherKey))
        .or(2, "key in (values)", this::inValues)
        .or(3, "key in each branch of an or", () -> branches(this::anotherKey))
        .or(1, "two key conditions", () -> severalKeys() + " and " + severalKeys())
        .or(1, "or of key conditions", () -> "(" + severalKeys() + " or " + severalKeys() + ")")
        .or(12, "key in a range", this::bounded)
        .onlyIf(source.group() == 0 && key.getFirst().type() == Type.INT)
        .or(
            30,
            "key without its sub-key",
            () -> Expr.equal(key.subList(0, 1), sharedKey().subList(0, 1)))
        .onlyIf(saltable)
        .or(10, "keys without their sub-keys", () -> inList(key.subList(0, 1), this::anotherKey))
        .onlyIf(saltable)
        .or(22, this::term)
        .onlyIf(indexed)
        .take();
  }

  private String bounded() {
    Expr part = key.getFirst();
    String operator = dice.pick(" < ", " <= ", " > ", " >= ");
    return dice.pick(
        part.sql() + operator + value(part),
        value(part) + operator + part.sql(),
        part.sql() + " between " + draft.literal(part.type()).sql() + " and " + value(part));
  }

  private String inList(List<Expr> parts, Supplier<List<Expr>> values) {
    int listed = dice.between(0, parts.size() - 1);
    List<Expr> fixed = parts.size() == 1 ? parts : values.get();
    List<String> conditions = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Expr part = parts.get(i);
      conditions.add(
          i == listed || dice.percent(30)
              ? part.sql() + " in (" + draft.listParameter(part.type()).sql() + ")"
              : part.sql() + " = " + fixed.get(i).sql());
    }
    return String.join(" and ", conditions);
  }

  private String inValues() {
    List<String> rows = dice.several(1, 4, () -> Expr.row(anotherKey()));
    return Expr.row(key) + " in (" + String.join(", ", rows) + ")";
  }

  private String branches(Supplier<List<Expr>> value) {
    Supplier<String> branch =
        () -> Expr.equal(key, value.get()) + (dice.percent(50) ? " and " + scalars.filter() : "");
    return "(" + String.join(" or ", dice.several(2, 3, branch)) + ")";
  }

  private String term() {
    List<Table.Column> columns = dice.pick(source.table().indexes()).term();
    List<Expr> term = columns.stream().map(source::column).toList();
    Supplier<List<Expr>> values = () -> draft.valuesOf(source.table(), columns);
    String first = term.getFirst().sql();
    return draft
        .<String>choice()
        .or(8, "term = value", () -> Expr.equal(term, values.get()))
        .or(3, "term in a list", () -> inList(term, values))
        .nearMiss(3, "part of a term", () -> first + " = " + values.get().getFirst().sql())
        .onlyIf(term.size() > 1)
        .nearMiss(
            1,
            "term is null",
            () -> "(" + Expr.equal(term, values.get()) + " or " + first + " is null)")
        .nearMiss(1, "term not distinct from", () -> nullSafe(term))
        .take();
  }

  private String nearMiss() {
    Expr part = dice.pick(key);
    return draft
        .<String>choice()
        .nearMiss(
            5,
            "key or other",
            () -> dice.pick("(%s or %s)", "(%2$s or %1$s)").formatted(tied(), scalars.filter()))
        .nearMiss(2, "optional key", () -> optional(part))
        .onlyIf(part.type().isInteger() || part.type().isText())
        .nearMiss(3, "not key", () -> "not (" + tied() + ")")
        .nearMiss(
            1,
            "not (key <> value)",
            () -> "not (" + Expr.row(key) + " <> " + Expr.row(sharedKey()) + ")")
        .nearMiss(
            1,
            "not (not key and other)",
            () -> "not (not (%s) and %s)".formatted(tied(), scalars.filter()))
        .nearMiss(
            3,
            "key compared",
            () -> Expr.row(key) + dice.pick(" <> ", " <> ", " >= ", " < ") + Expr.row(sharedKey()))
        .nearMiss(
            3,
            "key not in",
            () -> with(part, "%s not in (" + draft.listParameter(part.type()).sql() + ")"))
        .nearMiss(1, "key not in", () -> inValues().replaceFirst(" in ", " not in "))
        .nearMiss(
            1, "key between", () -> with(part, "%s between " + value(part) + " and " + value(part)))
        .nearMiss(3, "function of the key", () -> with(part, function(part) + " = " + value(part)))
        .nearMiss(1, "key = expression", () -> with(part, "%s = " + value(part) + " + 1"))
        .onlyIf(part.type().isInteger())
        .nearMiss(2, "key = column", () -> with(part, "%s = " + peer(part)))
        .nearMiss(
            2,
            "key in (value, column)",
            () -> with(part, "%s in (" + value(part) + ", " + peer(part) + ")"))
        .nearMiss(2, "key = value of another type", () -> with(part, "%s = " + otherType(part)))
        .nearMiss(
            1, "key like", () -> with(part, "%s like " + dice.pick("'a%'", "'_'", value(part))))
        .onlyIf(part.type().isText())
        .nearMiss(12, "text key through collated text", () -> with(part, throughText(part)))
        .onlyIf(part.type().isText())
        .nearMiss(6, "part of the key", () -> part.sql() + " = " + value(part))
        .onlyIf(key.size() > 1)
        .nearMiss(
            2,
            "truth of a key test",
            () ->
                "("
                    + tied()
                    + ")"
                    + dice.pick(
                        " is not true", " is true", " is false", " = false", " is not null"))
        .nearMiss(1, "key test inside case", () -> "case when " + tied() + " then 0 else 1 end = 1")
        .nearMiss(1, "key not distinct from", () -> nullSafe(key))
        .nearMiss(1, "null key", this::nullKey)
        .take();
  }

  private String tied() {
    return Expr.equal(key, sharedKey());
  }

  /** Ties every part of the key but one, which gets the given condition instead. */
  private String with(Expr part, String template) {
    return key.stream()
        .map(p -> p.equals(part) ? p.in(template).sql() : p.sql() + " = " + value(p))
        .collect(Collectors.joining(" and "));
  }

  /** The collation may take several keys for equal to the one value. */
  private String throughText(Expr part) {
    return "exists (select 1 from r1 r where r.vtext = %s and r.vtext = " + value(part) + ")";
  }

  private String nullKey() {
    draft.rules.add(Sample.Rule.MAY_REJECT_NULL_KEY);
    return Expr.equal(key, each(part -> draft.nullableParameter(part.type())));
  }

  private String optional(Expr part) {
    String value = draft.nullableParameter(part.type()).sql();
    return with(part, "(" + value + " is null or %s = " + value + ")");
  }

  private String nullSafe(List<Expr> parts) {
    String operator = draft.vendor.isMariaDb() ? " <=> " : " is not distinct from ";
    return parts.stream()
        .map(part -> part.sql() + operator + draft.nullableParameter(part.type()).sql())
        .collect(Collectors.joining(" and "));
  }

  private String function(Expr part) {
    String coalesce = "coalesce(%s, " + draft.literal(part.type()).sql() + ")";
    if (part.type().isNumeric()) {
      return dice.pick("abs(%s)", "-%s", "%s + 1", coalesce);
    } else if (part.type().isText()) {
      String collated = draft.vendor.isMariaDb() ? "%s collate utf8mb4_general_ci" : "upper(%s)";
      return dice.pick("lower(%s)", "cast(%s as char(1))", collated, coalesce);
    }
    return coalesce;
  }

  /** What the database converts before it compares, so that its spelling is not the key's. */
  private String otherType(Expr part) {
    if (part.type().isNumeric()) {
      return dice.pick("1.0", "2.50", "'1'", "1e0", "3", draft.parameter(Type.DECIMAL).sql());
    } else if (part.type().isText() && draft.vendor.isMariaDb()) {
      return dice.pick("0", "x'61'", "'A' collate utf8mb4_general_ci");
    } else if (part.type().isText()) {
      return "cast('a ' as char(2))";
    } else if (part.type() == Type.DATE) {
      return dice.pick("'2024-02-29'", "timestamp '2024-02-29 00:00:00'");
    }
    return draft.literal(part.type()).sql();
  }

  private String value(Expr part) {
    return draft.parameter(part.type()).sql();
  }

  private String peer(Expr part) {
    return scalars.column(part.type()::comparesWith).orElseThrow().sql();
  }

  private List<Expr> each(UnaryOperator<Expr> replacement) {
    return key.stream().map(replacement).toList();
  }
}
