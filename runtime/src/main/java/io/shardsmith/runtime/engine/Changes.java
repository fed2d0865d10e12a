package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.route.Stop;
import io.shardsmith.runtime.spi.query.Change;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Runs a repository's own inserts, updates and deletes. */
final class Changes {
  private final Vendor vendor;
  private final Router router;
  private final ReplicatedTables replicated;
  private final ClusterConfig config;

  Changes(Vendor vendor, Router router, ReplicatedTables replicated, ClusterConfig config) {
    this.vendor = vendor;
    this.router = router;
    this.replicated = replicated;
    this.config = config;
  }

  long count(Call call, Change change, Route route, @Nullable Object[] arguments) {
    long total = 0;
    for (long count : run(call, change, route, arguments, Session::update, count -> count)) {
      total += count;
    }
    return total;
  }

  <T extends @Nullable Object> List<T> returning(
      Call call, Change change, RowMapper<T> mapper, Route route, @Nullable Object[] arguments) {
    var rows = new ArrayList<T>();
    this.<List<T>>run(
            call,
            change,
            route,
            arguments,
            (session, sql) -> session.updateReturning(sql, CursorReader.all(mapper)),
            List::size)
        .forEach(rows::addAll);
    return rows;
  }

  /** Returns each node's result. */
  private <R> List<R> run(
      Call call,
      Change change,
      Route route,
      @Nullable Object[] arguments,
      BiFunction<Session, BoundSql, R> send,
      ToLongFunction<R> rowsChanged) {
    if (change.table().group() == null) {
      BoundSql statement = BoundSql.of(vendor, change.sql(), arguments, 0);
      R result = replicated.write(call, session -> send.apply(session, statement));
      return List.of(result);
    }
    var statements = new LinkedHashMap<Owner, BoundSql>();
    for (Stop stop : router.stops(call, route)) {
      statements.put(stop.owner(), stop.bind(change.sql(), arguments));
      if (change.readsReplicated() || change.table().referencesReplicated()) {
        replicated.bringUpToDate(call, stop.owner().node());
      }
    }
    List<Owner> owners = List.copyOf(statements.keySet());
    if (route instanceof Route.Key) {
      BoundSql statement = statements.firstEntry().getValue();
      R result =
          call.write(
              owners.getFirst(),
              session -> send.apply(session, statement),
              sent -> rowsChanged.applyAsLong(sent) > 0);
      return List.of(result);
    }
    return call.atomically(transaction ->
        transaction.onEach(
            call,
            owners,
            config.lockTimeout(),
            branch ->
                send.apply(branch.session(), requireNonNull(statements.get(branch.owner())))));
  }
}
