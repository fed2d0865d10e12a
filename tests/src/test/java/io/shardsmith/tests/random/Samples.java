package io.shardsmith.tests.random;

import io.shardsmith.tests.Engine;
import io.shardsmith.tests.random.Orderings.Ordering;
import io.shardsmith.tests.random.Sample.Shape;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes one random method: a statement, its result type and its annotation. */
final class Samples {
  static final String TWO_GROUPS = "two groups";
  private static final int DEPTH = 2;

  private final Draft draft;
  private final Dice dice;
  private Shape shape = Shape.LIST;
  private List<Expr> outputs = List.of();
  private Ordering ordering = Ordering.NONE;
  private String unlimited;
  private Table written;

  private Samples(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
  }

  static Sample random(int number, Draft draft) {
    return new Samples(draft).sample(number);
  }

  private Sample sample(int number) {
    String sql =
        draft
            .<String>choice()
            .or(86, this::read)
            .or(20, this::puzzle)
            .onlyIf(draft.home == Puzzles.GROUP)
            .or(1, "locking read", this::lockingRead)
            .or(13, this::write)
            .take();
    Set<String> used =
        Sample.PARAMETER
            .matcher(sql)
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toSet());
    return new Sample(
        number,
        annotation(),
        sql,
        draft.parameters.stream().filter(parameter -> used.contains(parameter.name())).toList(),
        shape,
        outputs,
        ordering.fixed(),
        unlimited,
        written,
        draft.constructs,
        draft.rules);
  }

  private String annotation() {
    boolean open = draft.aim == Draft.Aim.ALL;
    boolean twoGroups = draft.constructs.contains(Draft.NEAR_MISS + TWO_GROUPS);
    return draft
        .<String>choice()
        .or(open ? 95 : draft.hasMissed() ? 50 : 10, "@ScatterGather", () -> "@ScatterGather")
        .or(
            twoGroups ? 300 : draft.hasMissed() ? 25 : 2,
            "@CrossShardJoin",
            () -> "@CrossShardJoin")
        .onlyIf(written == null)
        .or(open ? 0 : draft.hasMissed() ? 35 : 90, () -> "")
        .nearMiss(open ? 4 : 0, "open and not annotated", () -> "")
        .take();
  }

  private String read() {
    String with = dice.percent(10) ? new Selects(draft, 1).with() : "";
    Select select = new Selects(draft, DEPTH).outermost();
    outputs = select.outputs();
    String body = with + select.sql();
    String sql =
        draft
            .<String>choice()
            .or(30, () -> body)
            .or(17, () -> body + order(Orderings.total(draft, select)))
            .or(8, () -> body + order(Orderings.withTies(draft, select)))
            .or(25, () -> body + order(Orderings.total(draft, select)) + Orderings.limit(draft))
            .or(4, () -> cutAtTies(body + order(Orderings.withTies(draft, select))))
            .or(2, "limit without order", () -> cutAtTies(body))
            .or(
                1,
                "fetch with ties",
                () ->
                    body
                        + order(Orderings.withTies(draft, select))
                        + " fetch first 2 rows with ties")
            .or(select.identity().isEmpty() ? 3 : 16, "Page", () -> paged(body, select))
            .take();
    if (shape == Shape.LIST && dice.percent(15)) {
      draft.note("Stream");
      shape = Shape.STREAM;
    }
    return sql;
  }

  private String puzzle() {
    Select select = Puzzles.random(draft);
    outputs = select.outputs();
    return select.sql();
  }

  private String order(Ordering chosen) {
    ordering = chosen;
    return chosen.sql();
  }

  private String cutAtTies(String sql) {
    unlimited = sql;
    return sql + Orderings.limit(draft);
  }

  private String paged(String body, Select select) {
    shape = Shape.PAGE;
    return body
        + order(
            dice.percent(50) ? Orderings.total(draft, select) : Orderings.withTies(draft, select));
  }

  private String lockingRead() {
    draft.rules.add(Sample.Rule.NEVER_FANS_OUT);
    Source source = draft.source(draft.home);
    Expr column = dice.pick(source.columns());
    outputs = List.of(new Expr("c1", column.type()));
    return "select "
        + column.sql()
        + " as c1"
        + new Block(draft, source).aimed().sql()
        + dice.pick(" for update", " for update skip locked");
  }

  private String write() {
    written = draft.table(dice.percent(15) ? Table.REPLICATED : draft.home);
    if (written.isReplicated()) {
      draft.note("replicated write");
    }
    var writes = new Writes(draft, written);
    var inserts = new Inserts(draft, written);
    boolean notH2 = draft.vendor.engine() != Engine.H2;
    String sql =
        draft
            .<String>choice()
            .or(10, "update", writes::update)
            .or(8, "delete", writes::delete)
            .or(4, "update from", writes::updateFrom)
            .onlyIf(notH2)
            .or(4, "delete using", writes::deleteUsing)
            .onlyIf(notH2)
            .or(3, "insert values", inserts::values)
            .or(8, "insert select", inserts::select)
            .or(4, "upsert", inserts::upsert)
            .onlyIf(notH2)
            .nearMiss(6, "limited write", writes::limited)
            .nearMiss(4, "random replicated write", writes::random)
            .onlyIf(written.isReplicated())
            .take();
    boolean joins =
        draft.constructs.contains("update from") || draft.constructs.contains("delete using");
    if (draft.vendor.isPostgres() && !joins && dice.percent(20)) {
      draft.note("returning");
      outputs = List.of(new Expr("vint", Type.INT), new Expr("vtext", Type.TEXT));
      return sql + " returning vint, vtext";
    }
    shape = Shape.COUNT;
    return sql;
  }
}
