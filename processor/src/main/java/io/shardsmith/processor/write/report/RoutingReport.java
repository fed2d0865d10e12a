package io.shardsmith.processor.write.report;

import io.shardsmith.processor.model.DatabaseModel;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.plan.method.RepositoryPlan;
import io.shardsmith.processor.write.Output;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What the report says, sorted so that moving a declaration changes nothing.
 *
 * @param groups the sharded tables by group, each with its root first
 * @param repositories the methods by the qualified name of their repository
 */
public record RoutingReport(
    String database,
    SortedMap<String, List<Table>> groups,
    List<Table> replicated,
    SortedMap<String, List<Method>> repositories) {

  /** A method, as in {@code Orders} and {@code latest(long customerId, int n)}. */
  record Method(String repository, String signature, RouteSummary summary) {
    String label() {
      return repository + "." + signature;
    }
  }

  public static RoutingReport of(DatabaseModel database, List<RepositoryPlan> plans) {
    List<Table> tables =
        database.schema().tables().stream()
            .sorted(
                Comparator.comparing(
                        (Table table) -> !table.group().equals(Optional.of(table.name())))
                    .thenComparing(Table::name))
            .toList();
    SortedMap<String, List<Table>> groups = new TreeMap<>();
    for (Table table : tables) {
      table
          .group()
          .ifPresent(root -> groups.computeIfAbsent(root, _ -> new ArrayList<>()).add(table));
    }
    SortedMap<String, List<Method>> repositories = new TreeMap<>();
    plans.forEach(plan -> repositories.put(plan.type().qualifiedName(), methodsOf(plan)));
    return new RoutingReport(
        database.type().qualifiedName(),
        groups,
        tables.stream().filter(table -> !table.isSharded()).toList(),
        repositories);
  }

  public void writeTo(Output output) {
    output.resource("routes.txt", new TextReport(this).render());
    output.resource("routes.html", new HtmlReport(this).render());
  }

  List<Method> methods(Predicate<RouteSummary> wanted) {
    return repositories.values().stream()
        .flatMap(List::stream)
        .filter(method -> wanted.test(method.summary()))
        .toList();
  }

  private static List<Method> methodsOf(RepositoryPlan plan) {
    return plan.methods().stream()
        .map(method ->
            new Method(
                plan.type().simpleName(),
                Wording.signature(method),
                RouteSummary.of(method.operation())))
        .sorted(Comparator.comparing(Method::signature))
        .toList();
  }
}
