package io.shardsmith.processor.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large statements are planned, and larger ones refused. The time limit only catches a hang. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
  private static final String KEYED = " from a where k = :x";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (                                | )
          abs(                             | )
          (select                          | )
          'not '                           | ''
          'case when '                     | ' then 1 end'
          'case when n = 1 then '          | ' end'
          'case n when 1 then 1 else '     | ' end'
          (n = 1 and                       | )
          (n = 1 or                        | )
          coalesce(n,                      | )
          cast(                            | ' as int)'
          array[                           | ]
          sum(n) over (order by            | )
          exists (select 1 from ref where  | )
          (select 1 from (select           | ) t)
          """)
  void nesting(String opening, String closing) {
    IntFunction<String> nested =
        depth -> "select " + (opening + " ").repeat(depth) + "m" + closing.repeat(depth) + KEYED;
    int levels = opening.startsWith("(select 1 from (") ? 24 : 48;

    assertThat(PlanText.route(nested.apply(levels))).containsExactly("key a(:x)");
    assertThat(PlanText.message(nested.apply(1000)).getFirst())
        .contains("more than 50 levels of nesting");
    // The parser backtracks most when the mistake is innermost.
    assertThat(
            PlanText.route(
                nested.apply(levels).replace("m)", "m m m)").replace(" m ", " m m m ") + " m"))
        .containsExactly("SqlSyntax");
  }

  @Test
  void longLists() {
    Stream.of(
            "select 1" + KEYED + " and n in (" + repeat(8000, i -> "" + i, ",") + ")",
            "select 1" + KEYED + " and (" + repeat(4000, i -> "n = " + i, " or ") + ")",
            "select 1" + KEYED + " and " + repeat(3000, i -> "n <> " + i, " and "),
            "select " + repeat(1500, i -> "n + " + i, ", ") + KEYED,
            "select " + repeat(240, _ -> "n", " + ") + KEYED,
            repeat(200, _ -> "select n" + KEYED, " union all "),
            "select 1 from a t0 "
                + repeat(60, i -> "left join a t%d on t%1$d.k = t%d.k".formatted(i + 1, i), " ")
                + " where t0.k = :x")
        .forEach(sql -> assertThat(PlanText.route(sql)).containsExactly("key a(:x)"));
    assertThat(
            PlanText.route("insert into c values " + repeat(3000, i -> "(:x, " + i + ", 1)", ", ")))
        .containsExactly("key c(:x)");
  }

  @Test
  void pastEachLimit() {
    refuses("select '" + "x".repeat(70_000) + "'", "more than 65535 characters");
    refuses("select " + repeat(15_000, _ -> "1", " + "), "more than 250 operators");
    refuses("select " + "- ".repeat(15_000) + "1", "more than 250 operators");
    refuses("select 1" + "::int".repeat(10_000), "more than 250 operators");
    refuses(repeat(4000, _ -> "select 1", " union "), "more than 250 operators");
    refuses("select 1 from " + repeat(100, i -> "ref t" + i, ", "), "more than 61 tables");
    refuses("select " + repeat(600, _ -> "(select 1 from ref)", ", "), "more than 500 uses");
    refuses("select " + repeat(500, _ -> "*", ", ") + " from ref", "more than 1600 result columns");
    refuses(
        "select 1 from a where k in (" + repeat(300, i -> "" + i, ", ") + ")",
        "more than 250 keys");
  }

  @Test
  void ctesThatDoubleAtEachStep() {
    refuses(chain(40, "select p.k from t%1$d p join t%1$d q on p.k = q.k"), "too many cases");
  }

  @Test
  void aLongChainOfCtes() {
    assertThat(PlanText.route(chain(45, "select k from t%d"))).containsExactly("key a(:x)");
    refuses(chain(450, "select k from t%d"), "more than 50 CTEs");
  }

  private static String chain(int length, String step) {
    return "with t0 as (select k from a), "
        + repeat(length, i -> "t" + (i + 1) + " as (" + step.formatted(i) + ")", ", ")
        + " select k from t"
        + length
        + " where k = :x";
  }

  private static void refuses(String sql, String reason) {
    assertThat(PlanText.message(sql).getFirst()).startsWith("[UnsupportedSql]").contains(reason);
  }

  private static String repeat(int count, IntFunction<String> part, String separator) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }
}
