package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.gather.Nodes;
import io.shardsmith.runtime.gather.RoutedNodes;
import io.shardsmith.runtime.index.GlobalIndexes;
import io.shardsmith.runtime.index.Hints;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.load.LoadTracker;
import io.shardsmith.runtime.merge.Merges;
import io.shardsmith.runtime.merge.Pages;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.route.Stop;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.transaction.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a repository's reads. */
final class Reads {
  private final Router router;
  private final LoadTracker load;
  private final GlobalIndexes indexes;
  private final ReplicatedTables replicated;
  private final int gatherLimit;

  Reads(
      Router router,
      LoadTracker load,
      GlobalIndexes indexes,
      ReplicatedTables replicated,
      int gatherLimit) {
    this.router = router;
    this.load = load;
    this.indexes = indexes;
    this.replicated = replicated;
    this.gatherLimit = gatherLimit;
  }

  /** Reads at least the first {@code wanted} rows. */
  <T extends @Nullable Object> List<T> list(
      Call call, Select<T> select, Route route, @Nullable Object[] arguments, int wanted) {
    // Rows from the hinted node are the whole answer only if they prove that the term is there.
    if (route instanceof Route.Terms terms && select.needsRows() && call.transaction() == null) {
      Optional<Hints> hints = indexes.hintsFor(call, terms);
      if (hints.isPresent()) {
        return byUniqueTerm(
            call, hints.get(), terms, stops -> list(call, select, route, stops, arguments, wanted));
      }
    }
    return list(call, select, route, router.stops(call, route), arguments, wanted);
  }

  /** Tries the node where the term was last found, before it asks the index. */
  private <T extends @Nullable Object> List<T> byUniqueTerm(
      Call call, Hints hints, Route.Terms route, Function<List<Stop>, List<T>> read) {
    long key = hints.keyOf(route.terms().getFirst());
    OptionalLong hint = hints.rowToken(key);
    if (hint.isPresent()) {
      String group = requireNonNull(route.index().table().group()).name();
      try {
        List<T> rows = read.apply(List.of(Router.stop(call, group, hint.getAsLong())));
        if (!rows.isEmpty()) {
          return rows;
        }
      } catch (NodeUnavailableException _) {
        // The term may be on another node by now.
      }
      hints.forget(key);
    }
    List<Stop> stops = router.stops(call, route);
    List<T> rows = read.apply(stops);
    if (stops.size() == 1 && !rows.isEmpty()) {
      hints.remember(key, stops.getFirst().token());
    }
    return rows;
  }

  private <T extends @Nullable Object> List<T> list(
      Call call,
      Select<T> select,
      Route route,
      List<Stop> stops,
      @Nullable Object[] arguments,
      int wanted) {
    load.read(call, route, stops);
    if (stops.isEmpty() && select.needsRows()) {
      return new ArrayList<>();
    }
    Merge merge = select.merge();
    if (merge != null && (stops.size() > 1 || merge.alwaysRuns())) {
      return Merges.list(merge, select.mapper(), nodes(call, select, stops), arguments);
    }
    if (stops.size() > 1) {
      return concatenate(nodes(call, select, stops), select, arguments);
    }
    Stop stop = stops.isEmpty() ? Router.anyStop(call) : stops.getFirst();
    try {
      return onOneNode(call, select, stop, arguments, wanted);
    } catch (NodeUnavailableException e) {
      // A read that any node can answer tries each of the others.
      boolean anyWillDo = route instanceof Route.Any && call.transaction() == null;
      for (Owner other : anyWillDo ? call.map().owners() : List.<Owner>of()) {
        try {
          if (!other.equals(stop.owner())) {
            return onOneNode(call, select, Stop.at(other), arguments, wanted);
          }
        } catch (NodeUnavailableException also) {
          e.addSuppressed(also);
        }
      }
      throw e;
    }
  }

  <T extends @Nullable Object> Page<T> page(
      Call call, Select<T> select, PageRequest request, Route route, @Nullable Object[] arguments) {
    List<Stop> stops = router.stops(call, route);
    load.read(call, route, stops);
    return Pages.read(select, request, nodes(call, select, stops), arguments);
  }

  <T extends @Nullable Object> Stream<T> stream(
      Call call, Select<T> select, Route route, @Nullable Object[] arguments) {
    List<Stop> stops = router.stops(call, route);
    load.read(call, route, stops);
    if (stops.isEmpty() && select.needsRows()) {
      return Stream.empty();
    }
    Nodes nodes = nodes(call, select, stops);
    Merge merge = select.merge();
    return RowStreams.of(
        select.method(),
        merge != null && (stops.size() > 1 || merge.alwaysRuns())
            ? Merges.open(merge, select.mapper(), nodes, arguments)
            : RowStreams.concatenate(nodes.open(select.sql(), arguments), select.mapper()));
  }

  private <T extends @Nullable Object> List<T> onOneNode(
      Call call, Select<T> select, Stop stop, @Nullable Object[] arguments, int wanted) {
    BoundSql statement = stop.bind(select.sql(), arguments);
    if (select.readsReplicated()) {
      replicated.bringUpToDate(call, stop.owner().node());
    }
    CursorReader<List<T>> reader = CursorReader.first(wanted, select.mapper());
    return call.readRows(stop.owner(), session -> session.query(statement, reader));
  }

  private static <T extends @Nullable Object> List<T> concatenate(
      Nodes nodes, Select<T> select, @Nullable Object[] arguments) {
    RowMapper<T> counting =
        row -> {
          nodes.countGathered(1);
          return select.mapper().map(row);
        };
    var rows = new ArrayList<T>();
    nodes.gather(select.sql(), arguments, CursorReader.all(counting)).forEach(rows::addAll);
    return rows;
  }

  private Nodes nodes(Call call, Select<?> select, List<Stop> stops) {
    return new RoutedNodes(
        new RoutedNodes.Attempt(
            call, router, replicated, select.readsReplicated(), gatherLimit, new AtomicLong()),
        stops);
  }
}
