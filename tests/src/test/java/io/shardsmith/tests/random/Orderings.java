package io.shardsmith.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes ORDER BY, LIMIT and OFFSET, and says how much of the answer's order they fix. */
final class Orderings {
  private Orderings() {}

  /**
   * An ORDER BY clause.
   *
   * @param fixed the outputs, by position, whose values come in just one order
   */
  record Ordering(String sql, List<Integer> fixed) {
    static final Ordering NONE = new Ordering("", List.of());
  }

  /** Leaves ties only between rows that look the same. */
  static Ordering total(Draft draft, Select select) {
    Dice dice = draft.dice;
    List<String> keys = new ArrayList<>();
    if (!select.sortKeys().isEmpty() && dice.percent(45)) {
      draft.note("order by what is not selected");
      keys.add(dice.pick(select.sortKeys()).sql());
    }
    List<Integer> all = positions(select);
    if (!select.identity().isEmpty() && dice.percent(50)) {
      keys.addAll(dice.several(0, 1, () -> output(draft, select, dice.pick(all))));
      select.identity().forEach(column -> keys.add(column.sql()));
    } else {
      dice.shuffled(all).forEach(position -> keys.add(output(draft, select, position)));
    }
    return new Ordering(clause(draft, keys), all);
  }

  static Ordering withTies(Draft draft, Select select) {
    draft.note("order with ties");
    List<Integer> all = draft.dice.shuffled(positions(select));
    List<Integer> some = all.subList(0, Math.min(all.size(), draft.dice.between(1, 2)));
    return new Ordering(
        clause(draft, some.stream().map(p -> output(draft, select, p)).toList()), some);
  }

  /** A total order and a limit, so that the rows that pass are the same on any database. */
  static String limited(Draft draft, Select select) {
    return total(draft, select).sql() + limit(draft);
  }

  static String limit(Draft draft) {
    draft.note("limit");
    String rows = draft.count(draft.dice.percent(10) ? 0 : 1, 6);
    return draft
        .<String>choice()
        .or(10, () -> " limit " + rows)
        .or(60, "deep offset", () -> " limit " + rows + " offset " + draft.count(400, 1200))
        .onlyIf(draft.constructs.contains(Blocks.MANY_ROWS))
        .or(6, "offset", () -> " limit " + rows + " offset " + draft.count(0, 5))
        .or(
            2,
            "offset",
            () -> " offset " + draft.count(0, 5) + " rows fetch next " + rows + " rows only")
        .or(1, "offset", () -> " offset " + draft.count(1, 5) + " rows")
        .or(2, "offset", () -> " limit " + draft.count(0, 5) + ", " + rows)
        .onlyIf(draft.vendor.isMariaDb())
        .take();
  }

  private static List<Integer> positions(Select select) {
    return IntStream.range(0, select.outputs().size()).boxed().toList();
  }

  private static String output(Draft draft, Select select, int position) {
    return draft.dice.percent(75) ? select.outputs().get(position).sql() : "" + (position + 1);
  }

  private static String clause(Draft draft, List<String> keys) {
    draft.note("order by");
    Dice dice = draft.dice;
    List<String> items = new ArrayList<>();
    for (String key : keys) {
      boolean placesNulls = !draft.vendor.isMariaDb() && dice.percent(15);
      items.add(
          key
              + dice.pick("", "", " desc")
              + (placesNulls ? dice.pick(" nulls first", " nulls last") : ""));
    }
    return " order by " + String.join(", ", items);
  }
}
