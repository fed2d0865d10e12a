package io.shardsmith.runtime.route;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.id.RoutedIds;
import io.shardsmith.runtime.index.GlobalIndexes;
import io.shardsmith.runtime.placement.KeyOrder;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the nodes of a route. */
public final class Router {
  private final GlobalIndexes indexes;
  private final EventualIndexes eventual;

  /** Single tokens and spans of a group or, if {@code tokens} is null, all of it. */
  private record Reach(String group, @Nullable Set<Long> tokens, List<Range<Group>> spans) {
    Reach(String group, @Nullable Set<Long> tokens) {
      this(group, tokens, List.of());
    }

    String describe() {
      if (tokens == null) {
        return "every key";
      }
      return spans.stream().anyMatch(span -> span.owner().isSaltable())
          ? "every sub-key of a saltable key"
          : "several keys";
    }
  }

  public Router(GlobalIndexes indexes, EventualIndexes eventual) {
    this.eventual = eventual;
    this.indexes = indexes;
  }

  /** The stops, in the order of the nodes' numbers. None if no row can match. */
  public List<Stop> stops(Call call, Route route) {
    eventual.requireReadable(call, route);
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && !(route instanceof Route.Key || route instanceof Route.Any)) {
      transaction.widen();
    }
    return switch (route) {
      case Route.Any _ -> List.of(anyStop(call));
      case Route.Key(Group group, Object key) ->
          List.of(stop(call, group.name(), Tokens.of(group, key)));
      case Route.Keys keys when !keys.narrowed().isEmpty() && call.transaction() == null ->
          narrowedStops(call, keys);
      default -> stops(call, reach(call, route));
    };
  }

  /** The stop for one key, to which the call's transaction binds. */
  public static Stop stop(Call call, String group, long token) {
    Owner owner = call.map().group(group).ownerOf(token);
    ApplicationTransaction transaction = call.transaction();
    return Stop.at(
        transaction == null ? owner : transaction.bind(group, token, owner), group, token);
  }

  /** The transaction's node, or else one of those that answer. It binds nothing. */
  public static Stop anyStop(Call call) {
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && transaction.owner().isPresent()) {
      return Stop.at(transaction.owner().get());
    }
    List<Owner> owners = call.map().owners();
    int first = ThreadLocalRandom.current().nextInt(owners.size());
    for (int i = 0; i < owners.size(); i++) {
      Owner owner = owners.get((first + i) % owners.size());
      if (owner.node().isReachable()) {
        return Stop.at(owner);
      }
    }
    return Stop.at(owners.get(first));
  }

  private static List<Stop> stops(Call call, Reach reach) {
    Set<Long> tokens = reach.tokens();
    if (tokens != null && tokens.size() <= 1 && reach.spans().isEmpty()) {
      return tokens.isEmpty()
          ? List.of()
          : List.of(stop(call, reach.group(), tokens.iterator().next()));
    }
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && !transaction.isDistributed()) {
      throw new CrossShardException(
          "a transaction works on one shard key, and this call needs %s of %s; make it outside"
              .formatted(reach.describe(), reach.group()));
    }
    RangeMap<Owner> ranges = call.map().group(reach.group());
    var owners = new TreeSet<>(Owner.IN_NODE_ORDER);
    if (tokens == null) {
      owners.addAll(ranges.owners());
    } else {
      tokens.forEach(token -> owners.add(ranges.ownerOf(token)));
      reach.spans().forEach(span -> owners.addAll(ranges.ownersOf(span.first(), span.last())));
    }
    var stops = new ArrayList<Stop>(owners.size());
    for (Owner owner : owners) {
      Owner bound = transaction == null ? owner : transaction.bind(reach.group(), 0, owner);
      stops.add(Stop.at(bound, reach.group(), 0));
    }
    return stops;
  }

  private static List<Stop> narrowedStops(Call call, Route.Keys route) {
    RangeMap<Owner> ranges = call.map().group(route.group().name());
    var stops = new TreeMap<Owner, Stop>(Owner.IN_NODE_ORDER);
    for (int i = 0; i < route.keys().size(); i++) {
      long token = Tokens.of(route.group(), route.keys().get(i));
      stops
          .computeIfAbsent(
              ranges.ownerOf(token),
              owner ->
                  new Stop(
                      owner,
                      owner.foreign(route.group().name()),
                      token,
                      route.narrowed(),
                      new ArrayList<>()))
          .keys()
          .add(i);
    }
    return List.copyOf(stops.values());
  }

  private Reach reach(Call call, Route route) {
    return switch (route) {
      case Route.Key(Group group, Object key) ->
          new Reach(group.name(), Set.of(Tokens.of(group, key)));
      case Route.Keys keys -> {
        var tokens = new HashSet<Long>();
        keys.keys().forEach(key -> tokens.add(Tokens.of(keys.group(), key)));
        yield new Reach(keys.group().name(), tokens);
      }
      case Route.SubKeys(Group group, var keys) ->
          new Reach(
              group.name(), Set.of(), keys.stream().map(key -> Tokens.spanOf(group, key)).toList());
      case Route.Bounded bounded ->
          new Reach(bounded.group().name(), Set.of(), KeyOrder.tokensOf(bounded).stream().toList());
      case Route.Ids(Group group, var ids) -> {
        var tokens = new HashSet<Long>();
        ids.forEach(id -> RoutedIds.tokenOf((UUID) id).ifPresent(tokens::add));
        yield new Reach(group.name(), tokens);
      }
      case Route.Terms terms ->
          new Reach(
              requireNonNull(terms.index().table().group()).name(),
              (terms.index().isEventual()
                      ? eventual.lookUp(call, terms)
                      : indexes.lookUp(call, terms))
                  .orElse(null));
      case Route.AnyOf(List<Route> routes) -> combine(call, routes, Router::union);
      case Route.AllOf(List<Route> routes) -> combine(call, routes, Router::intersection);
      case Route.Scatter(Group group) -> new Reach(group.name(), null);
      case Route.Any _ -> throw new IllegalArgumentException("any cannot be part of another route");
    };
  }

  private Reach combine(Call call, List<Route> routes, BinaryOperator<Reach> how) {
    return routes.stream().map(route -> reach(call, route)).reduce(how).orElseThrow();
  }

  private static Reach union(Reach one, Reach other) {
    if (one.tokens() == null || other.tokens() == null) {
      return new Reach(one.group(), null);
    }
    var tokens = new HashSet<>(one.tokens());
    tokens.addAll(other.tokens());
    var spans = new ArrayList<>(one.spans());
    spans.addAll(other.spans());
    return new Reach(one.group(), tokens, spans);
  }

  /** Of index routes, which have no spans. */
  private static Reach intersection(Reach one, Reach other) {
    if (one.tokens() == null || other.tokens() == null) {
      return one.tokens() == null ? other : one;
    }
    var tokens = new HashSet<>(one.tokens());
    tokens.retainAll(other.tokens());
    return new Reach(one.group(), tokens);
  }
}
