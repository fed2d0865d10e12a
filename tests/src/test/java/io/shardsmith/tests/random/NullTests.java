package io.shardsmith.tests.random;

import java.util.List;

/** Writes conditions on an outer join's optional side: some reject its nulls, and some seem to. */
final class NullTests {
  private NullTests() {}

  static String on(Draft draft, Source optional, Source preserved) {
    Expr column = new Scalars(draft, List.of(optional)).column();
    String value = draft.literal(column.type()).sql();
    String other = new Scalars(draft, List.of(preserved)).filter();
    String distinct =
        draft.vendor.isMariaDb() ? "not (%s <=> " + value + ")" : "%s is distinct from " + value;
    String template =
        draft.dice.pick(
            "%s is not null",
            "%s >= " + value,
            "not (%s = " + value + ")",
            "%s is null",
            "not (%s is not null)",
            "(%s = " + value + " or %s is null)",
            "(%s = " + value + " or " + other + ")",
            "not (%s = " + value + " and " + other + ")",
            "coalesce(%s, " + value + ") = " + value,
            "case when %s = " + value + " then 0 else 1 end = 1",
            "(%s = " + value + ") is not true",
            "(%s = " + value + ") is null",
            value + " in (%s, " + value + ")",
            value + " not between %s and " + draft.literal(column.type()).sql(),
            "(%s, 1) <> (" + value + ", 2)",
            "%s not in (" + draft.listParameter(column.type()).sql() + ")",
            "%s not in (select " + value + " from r1 where id > 99)",
            "%s > all (select " + value + " from r1 where id > 99)",
            distinct);
    draft.note("null test after an outer join");
    return column.in(template).sql();
  }
}
