package io.shardsmith.tests.merging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.function.Executable;

/**
 * Calls every method of a repository, and compares its rows with those that its SQL gives on one
 * database. A method's name says more: it starts with {@code no} if it finds no row, and ends in
 * {@code OnPostgres}, {@code NotOnPostgres} or {@code NotOnMariaDb} if only some engines have its
 * syntax.
 */
final class QueryComparison {
  private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*\\)");
  private static final Map<String, Object> ARGUMENTS =
      Map.of(
          "n",
          7,
          "skip",
          13,
          "shopper",
          3L,
          "floor",
          new BigDecimal("50.00"),
          "shoppers",
          List.of(1L, 2L, 3L, 5L, 8L, 13L, 21L, 999L));

  private QueryComparison() {}

  static <R> void assertSameAnswers(Class<R> type, R repository, Oracle oracle, Engine engine) {
    R twin = oracle.repository(type);
    Map<String, String> queries = Oracle.queriesOf(type);
    var checks = new ArrayList<Executable>();
    for (Method method : type.getDeclaredMethods()) {
      String name = method.getName();
      if (!runsOn(name, engine)) {
        continue;
      }
      boolean ordered = isOrdered(queries.get(name));
      ThrowingCallable comparison =
          () -> {
            List<?> expected = call(method, twin, ordered);
            assertThat(expected.isEmpty()).as("no rows").isEqualTo(name.startsWith("no"));
            assertThat(call(method, repository, ordered)).isEqualTo(expected);
          };
      checks.add(() -> assertThatCode(comparison).as(name).doesNotThrowAnyException());
    }
    assertAll(checks);
  }

  private static boolean runsOn(String method, Engine engine) {
    if (method.endsWith("NotOnPostgres")) {
      return engine != Engine.POSTGRESQL;
    }
    return method.endsWith("OnPostgres")
        ? engine == Engine.POSTGRESQL
        : !method.endsWith("NotOnMariaDb") || engine != Engine.MARIADB;
  }

  private static List<?> call(Method method, Object repository, boolean ordered) throws Throwable {
    Object[] arguments =
        Stream.of(method.getParameters()).map(Parameter::getName).map(ARGUMENTS::get).toArray();
    try {
      Object result = method.invoke(repository, arguments);
      try (Stream<?> rows = result instanceof List<?> list ? list.stream() : (Stream<?>) result) {
        return (ordered ? rows : rows.sorted(Comparator.comparing(String::valueOf))).toList();
      }
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Each such query has a total order. */
  private static boolean isOrdered(String sql) {
    String outer = PARENTHESES.matcher(sql).replaceAll("");
    return outer.equals(sql) ? sql.matches("(?s).*order\\s+by.*") : isOrdered(outer);
  }
}
