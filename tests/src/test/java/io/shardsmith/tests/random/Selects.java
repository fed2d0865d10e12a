package io.shardsmith.tests.random;

import io.shardsmith.tests.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes whole queries: selects, set operations and CTEs. */
final class Selects {
  private final Draft draft;
  private final Dice dice;
  private final int depth;
  private final Blocks blocks;

  Selects(Draft draft, int depth) {
    this.draft = draft;
    this.dice = draft.dice;
    this.depth = depth;
    this.blocks = new Blocks(draft, depth);
  }

  /** The body of a query whose rows go to the caller. */
  Select outermost() {
    return draft
        .<Select>choice()
        .or(80, () -> new Projections(draft, blocks.aimed(draft.home), depth).outermost())
        .or(
            3,
            "only replicated tables",
            () -> new Projections(draft, blocks.open(Table.REPLICATED), depth).outermost())
        .or(3, "select *", this::star)
        .or(11, () -> setOperation(draft.home, true, false))
        .or(2, "select without from", this::withoutFrom)
        .take();
  }

  /** The body of a derived table or a CTE. */
  Relation nested(int group, boolean aimed) {
    if (dice.percent(12)) {
      Select union = setOperation(group, aimed, true);
      return new Relation(union.sql(), union.outputs(), keyTypes(group).size());
    }
    var projection = new Projections(draft, rows(group, aimed), depth);
    Select select = projection.nested();
    String tail =
        draft
            .<String>choice()
            .or(85, () -> "")
            .nearMiss(20, "nested limit", () -> Orderings.limited(draft, select))
            .take();
    return new Relation(select.sql() + tail, select.outputs(), projection.keyParts());
  }

  /** A WITH clause, whose tables the draft then offers as sources. */
  String with() {
    boolean recursive = dice.percent(30);
    // H2 wants a column list on every CTE of a recursive WITH.
    List<String> definitions = new ArrayList<>();
    for (int i = dice.percent(25) ? 2 : 1; i > 0; i--) {
      String name = "w" + i;
      boolean recurs = recursive && i == 1;
      draft.note(recurs ? "recursive cte" : "cte");
      Relation body = recurs ? recursion(name) : nested(draft.home, dice.percent(40));
      String columns = recursive ? " (" + Expr.list(body.outputs()) + ")" : "";
      definitions.add(name + columns + " as (" + body.sql() + ")");
      draft.ctes.add(alias -> body.as(name, alias, draft.home));
    }
    return (recursive ? "with recursive " : "with ") + String.join(", ", definitions) + " ";
  }

  /** Walks two steps from some rows to those that they link to. */
  private Relation recursion(String name) {
    Source start = draft.source(draft.home);
    Block seed = dice.percent(80) ? new Block(draft, start).aimed() : new Block(draft, start);
    List<Expr> outputs = new ArrayList<>();
    Stream.concat(Expr.types(start.key()).stream(), Stream.of(Type.INT, Type.INT))
        .forEach(type -> outputs.add(new Expr("c" + (outputs.size() + 1), type)));
    Source previous = Source.over(name, draft.alias(), draft.home, outputs, start.key().size());
    Source next = draft.source(draft.home);
    List<Expr> nextKey =
        draft
            .<List<Expr>>choice()
            .or(4, next::key)
            .or(2, previous::key)
            .nearMiss(
                3,
                "recursion that leaves its key",
                () -> next.key().stream().map(part -> strayed(next, part)).toList())
            .take();
    String steps = previous.columns().getLast().sql();
    String sql =
        "select %s, %s, 0%s union%s select %s, %s, %s + 1 from %s join %s on %s where %7$s < 2"
            .formatted(
                Expr.list(start.key()),
                integer(start),
                seed.sql(),
                dice.pick("", " all"),
                Expr.list(nextKey),
                integer(next),
                steps,
                previous.sql(),
                next.sql(),
                Links.between(draft, next, List.of(previous)));
    return new Relation(sql, outputs, start.key().size());
  }

  private Expr strayed(Source source, Expr part) {
    return new Scalars(draft, List.of(source)).column(part.type()::equals).orElseThrow();
  }

  private String integer(Source source) {
    return new Scalars(draft, List.of(source)).column(Type.INT::equals).orElseThrow().sql();
  }

  private Block rows(int group, boolean aimed) {
    return aimed ? blocks.aimed(group) : blocks.open(group);
  }

  private List<Type> keyTypes(int group) {
    return draft.table(group).key().stream().map(Table.Column::type).toList();
  }

  private Select setOperation(int group, boolean aimed, boolean nested) {
    List<Type> types = new ArrayList<>(nested || dice.percent(40) ? keyTypes(group) : List.of());
    List<Type> common =
        draft.table(group).columns().stream()
            .map(Table.Column::type)
            .filter(type ->
                !(type.isText() && draft.vendor.foldsText() && (nested || type == Type.CODE)))
            .toList();
    types.addAll(dice.several(1, 2, () -> dice.pick(common)));
    var sql = new StringBuilder();
    Select first = branch(group, aimed, nested, types);
    sql.append(first.sql());
    for (int i = dice.percent(20) ? 2 : 1; i > 0; i--) {
      int next =
          draft
              .<Integer>choice()
              .or(10, () -> group)
              .or(6, "replicated branch", () -> Table.REPLICATED)
              .onlyIf(!nested)
              .nearMiss(6, "nested replicated branch", () -> Table.REPLICATED)
              .onlyIf(nested)
              .nearMiss(1, "branch in another group", draft::otherGroup)
              .take();
      boolean nextAimed =
          draft
              .<Boolean>choice()
              .or(10, () -> aimed)
              .nearMiss(aimed ? 3 : 0, "open branch", () -> false)
              .take();
      Select branch = branch(next, nextAimed, nested, types);
      String text =
          draft
              .<String>choice()
              .or(10, branch::sql)
              .nearMiss(
                  2,
                  "limited branch",
                  () -> "(" + branch.sql() + Orderings.limited(draft, branch) + ")")
              .take();
      sql.append(" ").append(operator()).append(" ").append(text);
    }
    return new Select(sql.toString(), first.outputs(), List.of(), List.of());
  }

  private String operator() {
    String all = draft.vendor.engine() != Engine.H2 && dice.percent(30) ? " all" : "";
    String operator =
        dice.pick("union all", "union all", "union", "union", "intersect" + all, "except" + all);
    draft.note(operator);
    return operator;
  }

  private Select branch(int group, boolean aimed, boolean nested, List<Type> types) {
    var inner = new Blocks(draft, Math.min(depth, 1));
    Block block = aimed ? inner.aimed(group) : inner.open(group);
    return new Projections(draft, block, 0).typed(types, nested);
  }

  private Select star() {
    Block block = blocks.aimed(draft.home);
    Source shown = dice.pick(block.sources);
    String alias = shown.columns().getFirst().sql().replaceFirst("\\..*", "");
    List<Expr> outputs =
        shown.columns().stream()
            .map(c -> new Expr(c.sql().substring(alias.length() + 1), c.type()))
            .toList();
    String star = block.sources.size() == 1 ? "*" : alias + ".*";
    return new Select(
        "select " + star + block.sql(),
        outputs,
        List.of(block.scalars().column()),
        block.identity());
  }

  private Select withoutFrom() {
    Supplier<String> rows = () -> new Blocks(draft, 1).aimed(draft.home).sql();
    List<Expr> outputs = new ArrayList<>(List.of(new Expr("c1", Type.BOOLEAN)));
    String sql = "select exists (select 1" + rows.get() + ") as c1";
    if (dice.percent(50)) {
      outputs.add(new Expr("c2", Type.LONG));
      sql += ", (select count(*)" + rows.get() + ") as c2";
    }
    return new Select(sql, outputs, List.of(), List.of());
  }
}
