package io.shardsmith.tests.random;

import java.util.List;

/** Writes subqueries that sit in an expression of an outer statement. */
final class Subqueries {
  private final Draft draft;
  private final Dice dice;
  private final List<Source> outer;
  private final Scalars outside;
  private final int depth;
  private final List<Source> keyed;

  Subqueries(Draft draft, List<Source> outer, int depth) {
    this.draft = draft;
    this.dice = draft.dice;
    this.outer = List.copyOf(outer);
    this.outside = new Scalars(draft, outer);
    this.depth = depth;
    this.keyed = outer.stream().filter(Source::isKeyed).toList();
  }

  /** Safe as an operand of AND. */
  String condition() {
    String condition =
        draft
            .<String>choice()
            .or(4, "exists", () -> "exists (select 1" + rows().sql() + ")")
            .or(3, "not exists", () -> "not exists (select 1" + rows().sql() + ")")
            .or(5, "key in (subquery)", this::keyIn)
            .onlyIf(!keyed.isEmpty())
            .nearMiss(2, "key not in (optional keys)", this::keyNotInOptional)
            .onlyIf(!keyed.isEmpty())
            .or(3, "column in (subquery)", this::columnIn)
            .or(3, this::comparison)
            .take();
    return draft
        .<String>choice()
        .or(85, () -> condition)
        .or(10, "subquery under or", () -> "(" + condition + " or " + outside.filter() + ")")
        .or(5, "subquery under not", () -> "not (" + condition + ")")
        .take();
  }

  /** A subquery of one value. */
  Expr scalar(Type type) {
    draft.note("scalar subquery");
    Block block = rows();
    Expr value = block.scalars().operand(type);
    if (value.isConstant() && !type.isInteger()) {
      return value;
    } else if (type.isInteger() && (value.isConstant() || dice.percent(40))) {
      return new Expr("(select count(*)" + block.sql() + ")", Type.LONG);
    } else if (type.hasMinAndMax(draft.vendor.engine()) && dice.percent(70)) {
      return new Expr(
          "(select " + value.in(dice.pick("min(%s)", "max(%s)")).sql() + block.sql() + ")", type);
    }
    return new Expr("(select " + value.sql() + block.sql() + " order by 1 limit 1)", type);
  }

  private Block rows() {
    var blocks = new Blocks(draft, depth);
    int group = keyed.isEmpty() ? Table.REPLICATED : dice.pick(keyed).group();
    return draft
        .<Block>choice()
        .or(14, "correlated subquery", () -> correlated(blocks.open(group)))
        .or(2, "correlated subquery", () -> correlated(blocks.open(Table.REPLICATED)))
        .or(2, "uncorrelated subquery", () -> blocks.open(Table.REPLICATED))
        .or(4, "uncorrelated subquery", () -> blocks.aimed(group))
        .onlyIf(draft.aim == Draft.Aim.ONE)
        .nearMiss(4, "subquery over all shards", () -> blocks.open(draft.home))
        .nearMiss(2, "subquery with its own keys", () -> blocks.aimed(draft.home))
        .nearMiss(2, "correlated inside a join", () -> correlatedInJoin(group))
        .nearMiss(2, Samples.TWO_GROUPS, () -> correlated(blocks.open(draft.otherGroup())))
        .take();
  }

  private Block correlated(Block block) {
    return block.where(Links.between(draft, dice.skewed(block.sources), outer));
  }

  /** The correlation is in an outer join's ON, where it confines just one side. */
  private Block correlatedInJoin(int group) {
    var block = new Block(draft, draft.source(group));
    Source added = draft.source(group);
    String link = Links.between(draft, added, block.sources);
    block.join(dice.pick(" left join ", " join ") + added.sql() + " on " + link, added);
    block.extendOn(Links.between(draft, dice.pick(block.sources), outer));
    return block;
  }

  private String keyIn() {
    Source source = dice.pick(keyed);
    Block block = new Blocks(draft, depth).open(source.group());
    if (dice.percent(25)) {
      block.aimed();
    }
    List<Expr> key = block.keyed().map(Source::key).orElse(source.key());
    String select = "select " + Expr.list(key) + block.sql();
    String subquery =
        draft
            .<String>choice()
            .or(10, () -> select)
            .or(2, "having", () -> select + " group by " + Expr.list(key) + " having count(*) > 1")
            .nearMiss(
                3,
                "key in (other columns)",
                () ->
                    "select "
                        + Expr.list(Expr.types(key).stream().map(block.scalars()::operand).toList())
                        + block.sql())
            .nearMiss(
                3,
                "key in (limited subquery)",
                () -> select + " order by " + Expr.list(key) + " limit 3")
            .onlyIf(!draft.vendor.isMariaDb())
            .nearMiss(
                2, "key in (aggregate)", () -> "select max(" + Expr.list(key) + ")" + block.sql())
            .onlyIf(key.size() == 1 && key.getFirst().type().hasMinAndMax(draft.vendor.engine()))
            .nearMiss(
                2,
                "key in (union)",
                () ->
                    select
                        + " union select "
                        + Expr.list(Expr.types(key).stream().map(draft::literal).toList()))
            .take();
    String operator =
        draft
            .<String>choice()
            .or(8, () -> " in (")
            .or(3, "key not in (subquery)", () -> " not in (")
            .nearMiss(
                2,
                "key against any or all",
                () -> dice.pick(" = any (", " <> all (", " > any (", " = all (", " <> any ("))
            .onlyIf(key.size() == 1)
            .take();
    return Expr.row(source.key()) + operator + subquery + ")";
  }

  /** One null among the keys, on any node, leaves no row. */
  private String keyNotInOptional() {
    Source source = dice.pick(keyed);
    Source required = draft.source(source.group());
    Source optional = draft.source(source.group());
    return "%s not in (select %s from %s left join %s on %s and %s where %s)"
        .formatted(
            Expr.row(source.key()),
            Expr.list(optional.key()),
            required.sql(),
            optional.sql(),
            Expr.equal(optional.key(), required.key()),
            new Scalars(draft, List.of(optional)).filter(),
            Expr.equal(
                required.key().subList(0, 1),
                List.of(draft.parameter(required.key().getFirst().type()))));
  }

  private String columnIn() {
    Expr column = outside.column();
    Block block = rows();
    Expr inner = block.scalars().operand(column.type());
    return column.sql()
        + dice.pick(" in", " in", " not in", " >= all", " < any")
        + " (select "
        + inner.sql()
        + block.sql()
        + ")";
  }

  private String comparison() {
    Expr column = outside.column();
    return column.sql() + outside.operator() + scalar(column.type()).sql();
  }
}
