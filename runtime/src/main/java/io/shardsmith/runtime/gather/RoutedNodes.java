package io.shardsmith.runtime.gather;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.route.Stop;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The stops of one attempt at a read. */
public final class RoutedNodes implements Nodes {
  private final Attempt attempt;
  private final List<Stop> stops;
  private boolean holdsConnections;

  /** What the routes of one attempt share. */
  public record Attempt(
      Call call,
      Router router,
      ReplicatedTables replicated,
      boolean readsReplicated,
      int gatherLimit,
      AtomicLong gathered) {}

  /** With no stops no row can match, and any node gives the empty answer. */
  public RoutedNodes(Attempt attempt, List<Stop> stops) {
    this.attempt = attempt;
    this.stops = new ArrayList<>(stops.isEmpty() ? List.of(Router.anyStop(attempt.call())) : stops);
  }

  @Override
  public Dialect dialect() {
    return attempt.call().map().catalog().node().endpoint().vendor().dialect();
  }

  @Override
  public int count() {
    return stops.size();
  }

  @Override
  public <R> List<R> gather(Sql sql, @Nullable Object[] arguments, CursorReader<R> reader) {
    return gatherEach(sql, _ -> arguments, reader);
  }

  @Override
  public <R> List<R> gatherEach(
      Sql sql, IntFunction<@Nullable Object[]> argumentsOfNode, CursorReader<R> reader) {
    Call call = attempt.call();
    if (stops.size() == 1 || call.transaction() != null) {
      return inTurn(
          sql,
          argumentsOfNode,
          (session, statement) -> session.query(statement, attempt.gatherLimit(), reader));
    }
    Watch watch = call.watch().cancellable();
    return onEachStop(
        watch,
        position -> {
          Stop stop = stops.get(position);
          BoundSql statement = stop.bind(sql, argumentsOfNode.apply(position));
          prepare(stop);
          Function<Session, R> query =
              session -> session.query(statement, attempt.gatherLimit(), reader);
          return call.readRows(stop.owner(), query, () -> fanOut(stop.owner(), watch, query));
        });
  }

  private <R> R fanOut(Owner owner, Watch watch, Function<Session, R> query) {
    R result;
    try (Session session = attempt.call().visit(owner.node()).borrowForFanOut(watch)) {
      result = query.apply(session);
    }
    owner.confirm(watch);
    return result;
  }

  @Override
  public List<Cursor> open(Sql sql, @Nullable Object[] arguments) {
    Call call = attempt.call();
    ApplicationTransaction transaction = call.transaction();
    if (transaction != null && transaction.owner().isPresent()) {
      return inTurn(sql, _ -> arguments, Session::open);
    }
    Watch watch = call.watch().cancellable();
    var sessions = new ArrayList<Session>();
    var opened = new ConcurrentLinkedQueue<Cursor>();
    try {
      borrowInNodeOrder(watch, sessions);
      return onEachStop(
          watch,
          position -> {
            Stop stop = stops.get(position);
            Cursor cursor = sessions.get(position).open(stop.bind(sql, arguments));
            opened.add(cursor);
            stop.owner().confirm(watch);
            return cursor;
          },
          position -> sessions.get(position).close());
    } catch (RuntimeException | Error e) {
      opened.forEach(Cursor::close);
      sessions.forEach(Session::close);
      throw e;
    }
  }

  @Override
  public <R> R onAnyNode(Sql sql, @Nullable Object[] arguments, CursorReader<R> reader) {
    Call call = attempt.call();
    Stop stop = stops.get(ThreadLocalRandom.current().nextInt(stops.size()));
    Owner owner = stop.owner();
    BoundSql statement = BoundSql.of(owner.node().endpoint().vendor(), sql, arguments, 0);
    if (call.transaction() != null || !holdsConnections) {
      prepare(stop);
      return call.readRows(owner, session -> session.query(statement, reader));
    }
    // The stream that asks has passed its fence, and is past its deadline's reach.
    try (Session session = owner.node().endpoint().borrowForUpkeep(Watch.NONE)) {
      return session.query(statement, reader);
    }
  }

  @Override
  public Nodes along(Route route) {
    return new RoutedNodes(attempt, attempt.router().stops(attempt.call(), route));
  }

  @Override
  public void countGathered(int rows) {
    if (attempt.gathered().addAndGet(rows) > attempt.gatherLimit()) {
      throw new LimitExceededException(attempt.gatherLimit());
    }
  }

  /** On the calling thread, which a transaction belongs to. */
  private <R> List<R> inTurn(
      Sql sql,
      IntFunction<@Nullable Object[]> argumentsOfNode,
      BiFunction<Session, BoundSql, R> send) {
    var results = new ArrayList<R>();
    for (Stop stop : stops) {
      BoundSql statement = stop.bind(sql, argumentsOfNode.apply(results.size()));
      prepare(stop);
      results.add(attempt.call().readRows(stop.owner(), session -> send.apply(session, statement)));
    }
    return results;
  }

  private void prepare(Stop stop) {
    if (attempt.readsReplicated()) {
      attempt.replicated().bringUpToDate(attempt.call(), stop.owner().node());
    }
  }

  /** In this order, two streams never each hold a connection that the other waits for. */
  private void borrowInNodeOrder(Watch watch, List<Session> sessions) {
    holdsConnections = true;
    boolean several = stops.size() > 1;
    for (Iterator<Stop> remaining = stops.iterator(); remaining.hasNext(); ) {
      Stop stop = remaining.next();
      try {
        prepare(stop);
        Endpoint endpoint = attempt.call().visit(stop.owner().node());
        sessions.add(several ? endpoint.borrowForFanOut(watch) : endpoint.borrow(watch));
      } catch (NodeUnavailableException e) {
        if (stops.size() == 1 || !attempt.call().canDoWithout(stop.owner().node())) {
          throw e;
        }
        remaining.remove();
      }
    }
  }

  private <R> List<R> onEachStop(Watch watch, IntFunction<R> work) {
    return onEachStop(watch, work, _ -> {});
  }

  /** The first failure cancels the rest. A partial read drops the stops that it cannot reach. */
  private <R> List<R> onEachStop(Watch watch, IntFunction<R> work, IntConsumer onLost) {
    var lost = new AtomicReferenceArray<@Nullable NodeUnavailableException>(stops.size());
    List<@Nullable R> answers =
        Parallel.<@Nullable R>map(
            stops.size(),
            position -> {
              try {
                return work.apply(position);
              } catch (NodeUnavailableException e) {
                if (!attempt.call().canDoWithout(stops.get(position).owner().node())) {
                  throw e;
                }
                lost.set(position, e);
                onLost.accept(position);
                return null;
              }
            },
            watch::cancel);
    var results = new ArrayList<R>(answers.size());
    for (R answer : answers) {
      if (answer == null) {
        stops.remove(results.size());
      } else {
        results.add(answer);
      }
    }
    if (results.isEmpty()) {
      throw requireNonNull(lost.get(0));
    }
    return results;
  }
}
