package io.shardsmith.tests.applications;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An application on a cluster, and beside it on one plain database. A repository from here runs
 * each call on both, and fails unless their answers are equal.
 */
final class Twin<D extends Database> {
  private final D cluster;
  private final Oracle oracle;
  private final Set<String> silent = new TreeSet<>();

  /**
   * Opens both.
   *
   * @param shardedTables those into which the oracle inserts, knowing nothing of tokens
   */
  Twin(Databases databases, Function<ClusterConfig, D> open, String... shardedTables) {
    cluster =
        databases.closeLater(
            open.apply(ClusterConfig.ofUrls(databases.createUrls(3)).withPoolSize(2)));
    cluster.createSchema();
    TestDatabase single = databases.create();
    try (D forItsSchema = open.apply(ClusterConfig.ofUrls(single.url()).withPoolSize(2))) {
      forItsSchema.createSchema();
    }
    oracle = databases.oracle(single);
    for (String table : shardedTables) {
      hideToken(databases.engine())
          .forEach(step -> oracle.update("alter table " + table + " " + step));
    }
  }

  D cluster() {
    return cluster;
  }

  Oracle oracle() {
    return oracle;
  }

  /** Stores rows in both. */
  <E extends Record> void insert(String table, Consumer<List<E>> insert, List<E> rows) {
    insert.accept(rows);
    oracle.insert(table, rows);
  }

  /** A repository all of whose methods are plain {@code @Query}s. */
  <R> R both(Class<R> type, Function<D, R> accessor) {
    R sharded = accessor.apply(cluster);
    R plain = oracle.repository(type);
    Stream.of(type.getDeclaredMethods()).map(Twin::nameOf).forEach(silent::add);
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              Object actual = call(sharded, method, arguments);
              assertThat(actual)
                  .as("%s%s", nameOf(method), Arrays.toString(arguments))
                  .isEqualTo(call(plain, method, arguments));
              if (isTelling(actual)) {
                silent.remove(nameOf(method));
              }
              return actual;
            }));
  }

  /** Two empty answers would be equal too. */
  void assertEveryMethodFoundSomething() {
    assertThat(silent).as("methods that found or changed no row").isEmpty();
  }

  /** Every item of every page. */
  static <T> List<T> allPages(Function<PageRequest, Page<T>> method) {
    Page<T> page = method.apply(PageRequest.first(7));
    List<T> items = new ArrayList<>(page.items());
    while (page.next().isPresent()) {
      page = method.apply(PageRequest.at(page.next().get(), 7));
      items.addAll(page.items());
    }
    return items;
  }

  /** Only PostgreSQL drops a column that is part of an index. */
  private static List<String> hideToken(Engine engine) {
    return switch (engine) {
      case POSTGRESQL -> List.of("drop shardsmith_token");
      case MARIADB -> List.of("modify shardsmith_token bigint invisible");
      case H2 -> List.of("alter shardsmith_token set null", "alter shardsmith_token set invisible");
    };
  }

  private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
    method.setAccessible(true);
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static boolean isTelling(Object answer) {
    return switch (answer) {
      case Collection<?> rows -> !rows.isEmpty();
      case Optional<?> row -> row.isPresent();
      case Number count -> count.doubleValue() != 0;
      case Boolean found -> found;
      default -> true;
    };
  }

  private static String nameOf(Method method) {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
