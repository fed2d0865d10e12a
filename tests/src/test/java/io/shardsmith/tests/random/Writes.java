package io.shardsmith.tests.random;

import io.shardsmith.tests.random.Table.Column;
import io.shardsmith.tests.random.Table.Role;
import java.util.List;

/** Writes updates and deletes whose effect does not depend on the order of the rows. */
final class Writes {
  private final Draft draft;
  private final Dice dice;
  private final Table table;
  private final Source target;
  private final Block block;

  Writes(Draft draft, Table table) {
    this.draft = draft;
    this.dice = draft.dice;
    this.table = table;
    // MariaDB's delete takes no alias.
    target =
        Source.of(
            table, draft.vendor.isMariaDb() || dice.percent(30) ? table.name() : draft.alias());
    block = new Block(draft, target);
  }

  String update() {
    String assignments = assignments(List.of(target));
    return "update " + target.sql() + " set " + assignments + where();
  }

  String delete() {
    return "delete from " + target.sql() + where();
  }

  String updateFrom() {
    Source other = other();
    String link = Links.between(draft, other, List.of(target));
    // Its values are certain only if a row meets at most one of the other's.
    boolean meetsOne =
        other.isKeyed()
            && other.key().equals(other.identity())
            && target.key().size() == other.key().size()
            && link.equals(Expr.equal(other.key(), target.key()));
    String set = " set " + assignments(meetsOne ? List.of(target, other) : List.of(target));
    block.sources.add(other);
    return draft.vendor.isMariaDb()
        ? "update "
            + joined(other, link)
            + set.replaceFirst("set ", "set " + table.name() + ".")
            + joinedWhere()
        : "update " + target.sql() + set + " from " + other.sql() + joinedWhere(link);
  }

  String deleteUsing() {
    Source other = other();
    String link = Links.between(draft, other, List.of(target));
    block.sources.add(other);
    return draft.vendor.isMariaDb()
        ? "delete " + table.name() + " from " + joined(other, link) + joinedWhere()
        : "delete from " + target.sql() + " using " + other.sql() + joinedWhere(link);
  }

  /** Changes the first few rows in the order of the primary key. */
  String limited() {
    String head =
        dice.percent(50)
            ? "delete from " + target.sql()
            : "update " + target.sql() + " set " + assignments(List.of(target));
    if (draft.vendor.isMariaDb()) {
      return head + where() + " order by " + Expr.list(target.identity()) + " limit 2";
    }
    Source inner = Source.of(table, draft.alias());
    String identity = Expr.list(inner.identity());
    String first =
        "select "
            + identity
            + new Block(draft, inner).aimed().sql()
            + " order by "
            + identity
            + " limit 2";
    block.where(Expr.row(target.identity()) + " in (" + first + ")");
    return head + (dice.percent(70) ? block.aimed() : block).whereClause();
  }

  /** Each copy of a replicated table must get the same numbers. */
  String random() {
    draft.rules.add(Sample.Rule.COPIES_AGREE);
    String random = draft.vendor.isPostgres() ? "random()" : "rand()";
    return dice.pick("update %s set vlong = floor(%s * 1000)", "delete from %s where %s < 0.5")
        .formatted(table.name(), random);
  }

  private Source other() {
    return draft.source(
        draft
            .<Integer>choice()
            .or(7, table::group)
            .or(3, () -> Table.REPLICATED)
            .nearMiss(6, "replicated write from sharded rows", () -> draft.home)
            .onlyIf(table.isReplicated())
            .nearMiss(1, Samples.TWO_GROUPS, draft::otherGroup)
            .take());
  }

  /** MariaDB's joins in a write, where the target need not come first. */
  private String joined(Source other, String link) {
    return dice.pick("%s join %s on %s", "%s left join %s on %s", "%2$s join %1$s on %3$s")
        .formatted(target.sql(), other.sql(), link);
  }

  private String joinedWhere(String... links) {
    block.conditions.addAll(List.of(links));
    return new Blocks(draft, 0).filtered(block).aimed().whereClause();
  }

  private String where() {
    if (table.isReplicated() && draft.mayMiss() && dice.percent(40)) {
      draft.miss("replicated write from sharded rows");
      Block inner = new Blocks(draft, 0).open(draft.home).aimed();
      inner.where(Links.between(draft, inner.sources.getFirst(), List.of(target)));
      block.where("exists (select 1" + inner.sql() + ")");
    }
    return new Blocks(draft, 2).filtered(block).aimed().whereClause();
  }

  private String assignments(List<Source> readable) {
    // Whether a unique term clashes on the way depends on the order of the rows.
    Column column =
        draft
            .<Column>choice()
            .or(
                20,
                () ->
                    dice.pick(
                        table.columns().stream()
                            .filter(c -> !c.identifies() && !table.isUnique(c))
                            .toList()))
            .nearMiss(6, "key assigned", () -> dice.pick(table.key()))
            .onlyIf(!table.isReplicated())
            .take();
    Type type = column.type();
    Expr value =
        draft
            .<Expr>choice()
            .or(3, () -> draft.parameter(type))
            .or(5, () -> new Scalars(draft, readable).expression(type))
            .or(2, () -> new Subqueries(draft, List.of(target), 0).scalar(type))
            .onlyIf(!(type == Type.TEXT && draft.vendor.foldsText()))
            .or(50, () -> target.column(column).in("%s + 100"))
            .onlyIf(column.role() == Role.KEY && type.isNumeric())
            .take();
    return column.name() + " = " + Inserts.fitted(draft, column, value).sql();
  }
}
