package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.model.query.Route;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Combines and ranks routes. */
final class Routes {
  private Routes() {}

  /** A route to all the keys of the given ones. */
  static Route union(List<Route> routes) {
    var all = new LinkedHashSet<Route>();
    for (Route route : routes) {
      switch (route) {
        case Route.Scatter _ -> {
          return route;
        }
        case Route.Any _ -> {}
        case Route.AnyOf(List<Route> inner) -> all.addAll(inner);
        default -> all.add(unnarrowed(route));
      }
    }
    List<Route> distinct = List.copyOf(all);
    if (distinct.isEmpty()) {
      return new Route.Any();
    }
    // The tables of one group stand for each other.
    boolean oneKey =
        distinct.getFirst() instanceof Route.Key first
            && distinct.stream()
                .allMatch(r -> r instanceof Route.Key key && key.key().equals(first.key()));
    return distinct.size() == 1 || oneKey ? distinct.getFirst() : new Route.AnyOf(distinct);
  }

  static Route unnarrowed(Route route) {
    return route instanceof Route.Keys keys
        ? new Route.Keys(keys.table(), keys.collection(), keys.key(), false)
        : route;
  }

  /** The cheapest of some routes that are all right. */
  static Optional<Route> best(List<Route> routes) {
    return routes.stream().min(Comparator.comparingInt(Routes::cost));
  }

  private static int cost(Route route) {
    return switch (route) {
      case Route.Any _, Route.Key _ -> 0;
      case Route.Keys _ -> 1;
      // One node is worth a lookup: only there can a statement lock rows, or join a transaction.
      case Route.AllOf _ -> route.isSingleNode() ? 3 : 5;
      case Route.SubKeys _, Route.Range _ -> 4;
      case Route.Index index when index.isByRoutedId() -> 1;
      case Route.Index _ -> route.isSingleNode() ? 2 : 6;
      case Route.AnyOf any -> any.routes().stream().allMatch(inner -> cost(inner) <= 1) ? 1 : 7;
      case Route.Scatter _ -> 8;
    };
  }
}
