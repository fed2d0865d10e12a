package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.List;

/** Writes FROM clauses: tables, derived tables and joins. A depth bounds their nesting. */
final class Blocks {
  static final String MANY_ROWS = "many rows";

  private final Draft draft;
  private final Dice dice;
  private final int depth;

  Blocks(Draft draft, int depth) {
    this.draft = draft;
    this.dice = draft.dice;
    this.depth = depth;
  }

  /** Rows of a group, joined and filtered, with no condition on the key. */
  Block open(int group) {
    return grown(new Block(draft, source(group)));
  }

  /** Rows that are confined as the draft aims, here or inside a derived table. */
  Block aimed(int group) {
    return draft
        .<Block>choice()
        .or(80, () -> open(group).aimed())
        .or(8, "derived table", () -> grown(new Block(draft, derived(group, true))))
        .onlyIf(depth > 0)
        .or(3, MANY_ROWS, () -> manyRows(group))
        .onlyIf(depth > 1)
        .or(5, "replicated table first", () -> replicatedFirst(group))
        .nearMiss(5, "replicated table filtered by a sharded one", () -> filteredReplica(group))
        .nearMiss(8, "key condition outside a wall", () -> new Block(draft, walled(group)).aimed())
        .onlyIf(group != Table.REPLICATED && depth > 0)
        .nearMiss(5, "key condition in a join", () -> aimedInJoin(group))
        .onlyIf(group != Table.REPLICATED)
        .nearMiss(10, "replicated table preserved", () -> preservedReplica(group))
        .onlyIf(group != Table.REPLICATED)
        .take();
  }

  private Block grown(Block block) {
    int joins = dice.pick(depth > 1 ? List.of(0, 0, 0, 1, 1, 1, 2) : List.of(0, 0, 0, 1));
    for (int i = 0; i < joins; i++) {
      Joins.add(draft, block, this, i == joins - 1);
    }
    return filtered(block);
  }

  Block filtered(Block block) {
    if (dice.percent(35)) {
      block.where(block.scalars().filter());
    }
    if (depth > 0 && dice.percent(depth > 1 ? 22 : 8)) {
      block.where(new Subqueries(draft, block.sources, depth - 1).condition());
    }
    return block;
  }

  Source source(int group) {
    return draft
        .<Source>choice()
        .or(85, () -> draft.source(group))
        .or(12, "derived table", () -> derived(group, false))
        .onlyIf(depth > 0)
        .or(200, () -> dice.pick(draft.ctes).apply(draft.alias()))
        .onlyIf(!draft.ctes.isEmpty() && group == draft.home)
        .take();
  }

  private Source derived(int group, boolean aimed) {
    Relation inner = new Selects(draft, depth - 1).nested(group, aimed);
    return inner.as("(" + inner.sql() + ")", draft.alias(), group);
  }

  /** A derived table that shows the key, and whose rows depend on those of other keys. */
  private Source walled(int group) {
    Source inner = draft.source(group);
    String ties = Expr.list(inner.identity());
    String column = new Scalars(draft, List.of(inner)).column().sql();
    String wall =
        dice.pick(
            "count(*) over (partition by %1$s) as c0 from %2$s",
            "rank() over (order by %1$s) as c0 from %2$s",
            "0 as c0 from %2$s order by %1$s, %3$s limit 7");
    List<Expr> outputs = new ArrayList<>();
    var items = new StringBuilder();
    for (Expr part : inner.key()) {
      outputs.add(new Expr("c" + (outputs.size() + 1), part.type()));
      items.append(part.sql()).append(" as ").append(outputs.getLast().sql()).append(", ");
    }
    outputs.add(new Expr("c0", Type.LONG));
    String sql = "(select " + items + wall.formatted(column, inner.sql(), ties) + ")";
    return Source.over(sql, draft.alias(), group, outputs, inner.key().size());
  }

  /** A derived table that reads the sources before it. */
  Source lateral(int group, List<Source> earlier) {
    Block block = new Blocks(draft, 0).open(group);
    block.where(Links.between(draft, block.sources.getFirst(), earlier));
    Select select = new Projections(draft, block, 0).nestedFreely();
    String limit = dice.percent(50) ? Orderings.limited(draft, select) : "";
    return Source.over(
        "lateral (" + select.sql() + limit + ")", draft.alias(), group, select.outputs(), 0);
  }

  /** Thousands of rows, for the merges that work in windows or skip ahead. */
  private Block manyRows(int group) {
    var block = new Block(draft, draft.source(group));
    for (Source added : dice.several(3, 3, () -> draft.source(Table.REPLICATED))) {
      block.join(" cross join " + added.sql(), added);
    }
    return block.aimed();
  }

  private Block replicatedFirst(int group) {
    var block = new Block(draft, draft.source(Table.REPLICATED));
    Source added = source(group);
    String kind = dice.pick(" join ", " right join ");
    block.join(kind + added.sql() + " on " + Links.between(draft, added, block.sources), added);
    return grown(block).aimed();
  }

  private Block filteredReplica(int group) {
    var block = new Block(draft, draft.source(Table.REPLICATED));
    Block inner = new Blocks(draft, 0).open(group).aimed();
    inner.where(Links.between(draft, inner.sources.getFirst(), block.sources));
    return block.where(dice.pick("exists", "not exists") + " (select 1" + inner.sql() + ")");
  }

  /** In an outer join, a key condition in ON does not confine the preserved side. */
  private Block aimedInJoin(int group) {
    var block = new Block(draft, source(group));
    Source added = source(dice.percent(70) ? group : Table.REPLICATED);
    String link = Links.between(draft, added, block.sources);
    block.join(
        dice.pick(" left join ", " left join ", " right join ", " join ")
            + added.sql()
            + " on "
            + link,
        added);
    block.keyed().ifPresent(keyed -> block.extendOn(KeyConditions.on(draft, keyed)));
    return filtered(block);
  }

  /** Right on each shard only if the sharded side has one key, or WHERE rejects its nulls. */
  private Block preservedReplica(int group) {
    var block = new Block(draft, draft.source(Table.REPLICATED));
    Source added = source(group);
    block.join(
        " left join " + added.sql() + " on " + Links.between(draft, added, block.sources), added);
    if (draft.aim != Draft.Aim.ALL && added.isKeyed() && dice.percent(60)) {
      block.extendOn(KeyConditions.on(draft, added));
    } else if (dice.percent(40)) {
      block.aimed();
    }
    if (dice.percent(60)) {
      block.where(NullTests.on(draft, added, block.sources.getFirst()));
    }
    return block;
  }
}
