package io.shardsmith.processor.write.repository;

import java.util.ArrayList;
import com.palantir.javapoet.CodeBlock;
import io.shardsmith.processor.model.Column;
import java.util.List;
import io.shardsmith.processor.write.Literals;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.model.query.Route;
import java.util.stream.Stream;
import io.shardsmith.processor.model.Table;
import static java.util.stream.Collectors.joining;
/** Writes the Javadoc that states a method's route. */
final class RouteDoc {
  private RouteDoc() {}

  static CodeBlock of(Operation operation) {
    List<String> paragraphs =
        switch (operation) {
          case Operation.EntityWrite write -> entityWrite(write);
          case Operation.Checked checked -> checked(checked);
          case Operation.Unchecked unchecked ->
              List.of(route(unchecked.route(), "one node"), "Its SQL is not checked.");
        };
    return CodeBlock.of(
        "$L\n", paragraphs.stream().map(Literals::javadoc).collect(joining("\n\n<p>")));
  }

  private static List<String> entityWrite(Operation.EntityWrite write) {
    Table table = write.entity().table();
    if (!table.isSharded()) {
      return List.of("Route: every node, since " + table.name() + " is replicated.");
    }
    String key = table.shardKey().stream().map(Column::name).collect(joining(", ", "(", ")"));
    String route =
        write.many()
            ? "Route: keys %s%s, on the nodes of those keys."
            : "Route: key %s%s, on one node.";
    return Stream.concat(
            Stream.of(route.formatted(table.name(), key)),
            table.globalIndexes().stream()
                .map(index -> "It keeps the global index " + index.name() + " up to date."))
        .toList();
  }

  private static List<String> checked(Operation.Checked query) {
    Plan plan = query.plan();
    List<String> paragraphs = new ArrayList<>(List.of(route(plan.route(), nodes(plan))));
    plan.merge().ifPresent(merge -> paragraphs.add("Merge: " + merge.describe() + "."));
    query.caching().ifPresent(_ -> paragraphs.add("Outside a transaction, it is cached."));
    return paragraphs;
  }

  private static String nodes(Plan plan) {
    return switch (plan.route()) {
      case Route.Any _ when plan.kind() != Plan.Kind.SELECT -> "every node";
      case Route.Scatter _ -> "every node";
      case Route route -> route.isSingleNode() ? "one node" : "the nodes of those keys";
    };
  }

  private static String route(Route route, String nodes) {
    return "Route: " + route.describe() + ", on " + nodes + ".";
  }
}
