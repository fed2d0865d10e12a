package io.shardsmith.processor.write.report;

import static java.util.stream.Collectors.joining;

import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.EntryTables;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.Names;
import io.shardsmith.processor.model.Table;
import io.shardsmith.processor.model.query.Route;
import io.shardsmith.processor.plan.Plan;
import io.shardsmith.processor.plan.merge.MergePlan;
import io.shardsmith.processor.plan.method.Operation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a method does at run time, in words.
 *
 * @param indexes the global indexes that it reads or keeps, or the local ones that a scatter can
 *     use
 * @param unindexed whether it is a scatter that no local index helps
 */
public record RouteSummary(
    String route,
    String nodes,
    List<String> indexes,
    Optional<String> merge,
    boolean unindexed,
    boolean unchecked,
    Optional<String> cache) {

  private static final String ONE_NODE = "one node";
  private static final String EVERY_NODE = "every node";
  private static final String SOME_NODES = "the nodes of those keys";

  public static RouteSummary of(Operation operation) {
    return switch (operation) {
      case Operation.EntityWrite write -> of(write);
      case Operation.KeyChange change -> of(change);
      case Operation.Checked checked -> of(checked);
      case Operation.Unchecked unchecked ->
          new RouteSummary(
              unchecked.route().describe(),
              ONE_NODE,
              List.of(),
              Optional.empty(),
              false,
              true,
              Optional.empty());
    };
  }

  /** The route's first word, such as {@code key} or {@code scatter}. */
  String kind() {
    return route.split(" ", 2)[0];
  }

  private static RouteSummary of(Operation.EntityWrite write) {
    Table table = write.entity().table();
    String route = "any";
    String nodes = EVERY_NODE;
    if (table.isSharded()) {
      route = (write.many() ? "keys " : "key ") + table.name() + Wording.list(table.shardKey());
      nodes = write.many() ? SOME_NODES : ONE_NODE;
    }
    List<String> kept = kept(table).toList();
    return new RouteSummary(route, nodes, kept, Optional.empty(), false, false, Optional.empty());
  }

  private static RouteSummary of(Operation.KeyChange change) {
    List<Table> tables = change.members().stream().map(Entity::table).toList();
    Table table = tables.getFirst();
    String route =
        "keys %s%s, old and new, moving rows of %s"
            .formatted(
                table.name(),
                Wording.list(table.shardKey()),
                tables.stream().map(Table::name).collect(joining(", ")));
    List<String> kept =
        tables.stream()
            .flatMap(t -> t.globalIndexes().stream())
            .map(index -> "keeps " + index.name())
            .toList();
    return new RouteSummary(
        route, SOME_NODES, kept, Optional.empty(), false, false, Optional.empty());
  }

  private static RouteSummary of(Operation.Checked query) {
    Plan plan = query.plan();
    boolean scatter = plan.route() instanceof Route.Scatter;
    List<String> indexes =
        (scatter ? usableIndexes(plan) : globalIndexes(plan.route())).distinct().toList();
    Stream<String> kept =
        plan.capture().flatMap(_ -> plan.target()).stream().flatMap(RouteSummary::kept);
    return new RouteSummary(
        plan.route().describe(),
        nodes(plan) + query.staleness().map(RouteSummary::onReplicas).orElse(""),
        Stream.concat(indexes.stream(), kept).toList(),
        plan.merge()
            .map(MergePlan::describe)
            .or(() ->
                plan.route().isSingleNode() ? Optional.empty() : Optional.of(plainMerge(plan))),
        scatter && indexes.isEmpty(),
        false,
        query
            .caching()
            .map(cache ->
                "%s results, for %s".formatted(cache.maxSize(), words(cache.timeToLive()))));
  }

  private static String onReplicas(Operation.Staleness staleness) {
    return ", or replicas at most " + words(staleness.bound()) + " behind";
  }

  private static String words(Duration length) {
    return Names.fold(length.toString().substring(2));
  }

  private static Stream<String> kept(Table table) {
    return table.globalIndexes().stream()
        .map(index -> "keeps " + index.name() + (index.isEventual() ? " eventually" : ""));
  }

  private static String nodes(Plan plan) {
    return switch (plan.route()) {
      case Route.Any _ when plan.kind() != Plan.Kind.SELECT -> EVERY_NODE;
      case Route.Scatter _ -> EVERY_NODE;
      case Route _ when plan.merge().filter(MergePlan::hasOtherRoutes).isPresent() -> SOME_NODES;
      case Route.SubKeys all when all.collection().isEmpty() ->
          "one node, or several if that key is salted";
      case Route.Range _ -> "the nodes that overlap";
      case Route route -> route.isSingleNode() ? ONE_NODE : SOME_NODES;
    };
  }

  private static String plainMerge(Plan plan) {
    return plan.columns().isEmpty() ? "add the row counts" : "concatenate";
  }

  private static Stream<String> globalIndexes(Route route) {
    return switch (route) {
      case Route.Index index when index.isByRoutedId() -> Stream.empty();
      case Route.Index index when index.index().isEventual() ->
          Stream.of(
              "reads the EVENTUAL index "
                  + index.index().name()
                  + ", so it may miss the latest writes");
      case Route.Index index -> Stream.of("reads " + index.index().name());
      case Route.AnyOf any -> any.routes().stream().flatMap(RouteSummary::globalIndexes);
      case Route.AllOf all -> all.routes().stream().flatMap(RouteSummary::globalIndexes);
      case Route.Key key -> coveringIndex(key.table());
      case Route.Keys keys -> coveringIndex(keys.table());
      case Route.Any _, Route.SubKeys _, Route.Range _, Route.Scatter _ -> Stream.empty();
    };
  }

  private static Stream<String> coveringIndex(Table table) {
    return EntryTables.indexBehind(table).stream()
        .map(
            name -> "reads only the EVENTUAL index " + name + ", so it may give rows as they were");
  }

  /** Those whose first column the statement searches by. The database makes the final choice. */
  private static Stream<String> usableIndexes(Plan plan) {
    List<String> usable = new ArrayList<>();
    for (Plan.UsedTable used : plan.tables()) {
      Table table = used.table();
      if (table.isSharded() && used.searched().contains(table.primaryKey().getFirst().name())) {
        usable.add("can use the primary key of " + table.name());
      }
      for (LocalIndex index : table.indexesOnEachNode()) {
        if (table.isSharded() && used.searched().contains(index.columns().getFirst().name())) {
          usable.add("can use " + index.name() + index.where().map(_ -> " (partial)").orElse(""));
        }
      }
    }
    return usable.stream();
  }
}
