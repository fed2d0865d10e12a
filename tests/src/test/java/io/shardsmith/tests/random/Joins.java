package io.shardsmith.tests.random;

import java.util.List;
import java.util.stream.Stream;

/** Joins one more source to a block. */
final class Joins {
  private final Draft draft;
  private final Block block;

  private Joins(Draft draft, Block block) {
    this.draft = draft;
    this.block = block;
  }

  /** A comma binds more loosely than JOIN, so only the last source may come after one. */
  static void add(Draft draft, Block block, Blocks blocks, boolean last) {
    var joins = new Joins(draft, block);
    int own = block.keyed().map(Source::group).orElse(Table.REPLICATED);
    int group =
        draft
            .<Integer>choice()
            .or(65, () -> own)
            .or(25, "join to a replicated table", () -> Table.REPLICATED)
            .nearMiss(18, Samples.TWO_GROUPS, draft::otherGroup)
            .onlyIf(own == draft.home)
            .take();
    if (draft.vendor.isPostgres() && draft.dice.percent(10)) {
      joins.lateral(blocks.lateral(group, block.sources));
    } else {
      joins.join(blocks.source(group), last);
    }
  }

  private void lateral(Source added) {
    draft.note("lateral");
    block.join(
        draft.dice.pick(" cross join %s", " left join %s on true").formatted(added.sql()), added);
  }

  private void join(Source added, boolean last) {
    Source first = block.sources.getFirst();
    boolean replicated = added.group() == Table.REPLICATED;
    if (added.table() != null && added.table().equals(first.table())) {
      draft.note("self join");
    }
    String text =
        draft
            .<String>choice()
            .or(10, "inner join", () -> on("join", added))
            .or(8, "left join", () -> on("left join", added))
            .or(3, "right join", () -> on("right join", added))
            .onlyIf(!replicated)
            .nearMiss(4, "replicated table preserved", () -> on("right join", added))
            .onlyIf(replicated)
            .or(3, "full join", () -> on("full join", added))
            .onlyIf(draft.vendor.isPostgres() && (!replicated || draft.mayMiss()))
            .or(3, "comma join", () -> inWhere(added))
            .onlyIf(last)
            .or(5, "using", () -> using(added, added.key()))
            .onlyIf(added.isKeyed() && sharesNames(added, added.key()))
            .nearMiss(
                1,
                "using other columns",
                () -> using(added, added.identity().reversed().subList(0, 1)))
            .onlyIf(
                added.table() != null
                    && sharesNames(added, added.identity().reversed().subList(0, 1)))
            .take();
    block.join(text, added);
    if (text.matches(" (left|full) .*") && draft.dice.percent(20)) {
      block.where(NullTests.on(draft, added, first));
    }
  }

  private String on(String kind, Source added) {
    String link = Links.between(draft, added, block.sources);
    // PostgreSQL's full join needs an equality between its sides.
    if (kind.equals("full join") && !link.matches("t\\d+\\.\\w+ = t\\d+\\.\\w+( and .*)?")) {
      return " left join " + added.sql() + " on " + link;
    }
    List<Source> all = Stream.concat(block.sources.stream(), Stream.of(added)).toList();
    String extra = draft.dice.percent(20) ? " and " + new Scalars(draft, all).filter() : "";
    return " " + kind + " " + added.sql() + " on " + link + extra;
  }

  private String inWhere(Source added) {
    block.where(Links.between(draft, added, block.sources));
    return draft.dice.pick(", ", ", ", " cross join ") + added.sql();
  }

  private String using(Source added, List<Expr> columns) {
    String outer = draft.vendor.isPostgres() ? " full join " : " left join ";
    return draft.dice.pick(" join ", " join ", " left join ", " right join ", outer)
        + added.sql()
        + " using ("
        + Expr.list(unqualified(columns))
        + ")";
  }

  private boolean sharesNames(Source added, List<Expr> columns) {
    return block.sources.size() == 1
        && added.group() == block.sources.getFirst().group()
        && unqualified(block.sources.getFirst().columns()).containsAll(unqualified(columns));
  }

  private static List<Expr> unqualified(List<Expr> columns) {
    return columns.stream()
        .map(c -> new Expr(c.sql().replaceFirst(".*\\.", ""), c.type()))
        .toList();
  }
}
