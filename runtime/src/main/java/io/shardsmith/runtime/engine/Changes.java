package io.shardsmith.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.index.GlobalIndexes;
import io.shardsmith.runtime.index.IndexUpdate;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.load.LoadTracker;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.replication.WrittenRows;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.route.Stop;
import io.shardsmith.runtime.spi.query.Change;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a repository's own inserts, updates and deletes. */
final class Changes {
  private final Vendor vendor;
  private final Router router;
  private final LoadTracker load;
  private final GlobalIndexes indexes;
  private final EventualIndexes eventual;
  private final ReplicatedTables replicated;
  private final ClusterConfig config;

  /** What a statement did, on one node or on all. */
  record Outcome<T extends @Nullable Object>(long count, List<T> rows) {}

  Changes(
      Vendor vendor,
      Router router,
      LoadTracker load,
      GlobalIndexes indexes,
      EventualIndexes eventual,
      ReplicatedTables replicated,
      ClusterConfig config) {
    this.vendor = vendor;
    this.router = router;
    this.load = load;
    this.indexes = indexes;
    this.eventual = eventual;
    this.replicated = replicated;
    this.config = config;
  }

  /**
   * @param mapper null if the statement returns no rows to its caller
   */
  <T extends @Nullable Object> Outcome<T> run(
      Call call,
      Change change,
      @Nullable RowMapper<T> mapper,
      Route route,
      @Nullable Object[] arguments) {
    if (change.table().group() == null) {
      return replicated.write(call, session -> onCatalog(session, change, mapper, arguments));
    }
    List<Stop> stops = router.stops(call, route);
    load.write(call, route, stops);
    if (change.readsReplicated() || change.table().referencesReplicated()) {
      stops.forEach(stop -> replicated.bringUpToDate(call, stop.owner().node()));
    }
    if (route instanceof Route.Key && change.capture() == null) {
      BoundSql statement = stops.getFirst().bind(change.sql(), arguments);
      return call.write(
          stops.getFirst().owner(),
          session -> send(session, statement, mapper),
          sent -> sent.count() > 0);
    }
    Map<Owner, Stop> byOwner = stops.stream().collect(Collectors.toMap(Stop::owner, stop -> stop));
    RowMapper<T> limited = mapper == null || stops.size() == 1 ? mapper : withinGatherLimit(mapper);
    return call.atomically(transaction -> {
      IndexUpdate update = indexes.update(change.table(), call, transaction);
      List<Outcome<T>> outcomes =
          transaction.onEach(
              call,
              List.copyOf(byOwner.keySet()),
              config.lockTimeout(),
              branch -> {
                Stop stop = requireNonNull(byOwner.get(branch.owner()));
                var onNode = new OnNode<>(change, limited, arguments, stop, branch, update);
                Outcome<T> outcome = onNode.run(route instanceof Route.Key);
                eventual.changed(call, transaction, branch, change.table(), onNode.keys);
                return outcome;
              });
      update.claim();
      return sum(outcomes);
    });
  }

  private <T extends @Nullable Object> RowMapper<T> withinGatherLimit(RowMapper<T> mapper) {
    var gathered = new AtomicLong();
    return row -> {
      if (gathered.incrementAndGet() > config.gatherLimit()) {
        throw new LimitExceededException(config.gatherLimit());
      }
      return mapper.map(row);
    };
  }

  /** One node's part of a statement that runs in a transaction. */
  private final class OnNode<T extends @Nullable Object> {
    private final Change change;
    private final @Nullable RowMapper<T> mapper;
    private final @Nullable Object[] arguments;
    private final Stop stop;
    private final Branch branch;
    private final IndexUpdate update;
    private final List<@Nullable Object[]> keys = new ArrayList<>();

    OnNode(
        Change change,
        @Nullable RowMapper<T> mapper,
        @Nullable Object[] arguments,
        Stop stop,
        Branch branch,
        IndexUpdate update) {
      this.change = change;
      this.mapper = mapper;
      this.arguments = arguments;
      this.stop = stop;
      this.branch = branch;
      this.update = update;
    }

    Outcome<T> run(boolean oneKey) {
      return switch (change.capture()) {
        case null -> send(branch.session(), stop.bind(change.sql(), arguments), mapper);
        case Change.Unknown _ -> send(branch.session(), stop.bind(change.sql(), arguments), mapper);
        case Change.ReturnedKeys _ -> insert();
        case Change.LockedKeys(Sql targets) -> changeLocked(stop.bind(targets, arguments), oneKey);
      };
    }

    private Outcome<T> insert() {
      Outcome<T> outcome =
          insertReturningKeys(
              branch.session(), change, stop.bind(change.sql(), arguments), mapper, keys);
      update.record(branch, List.of(), update.lockRows(branch.session(), keys));
      return outcome;
    }

    /** A row that comes to match after the locks are taken is left alone, as if it came later. */
    private Outcome<T> changeLocked(BoundSql targets, boolean oneKey) {
      Session session = branch.session();
      keys.addAll(
          oneKey
              ? lockTargets(session, change, targets)
              : update.lockAcrossKeys(session, targets, sql -> lockTargets(session, change, sql)));
      if (keys.isEmpty()) {
        return new Outcome<>(0, List.of());
      }
      List<RowImage> before = update.lockRows(session, keys);
      Outcome<T> outcome =
          send(session, stop.bind(change.sql(), withKeys(change, arguments, keys)), mapper);
      update.record(branch, before, update.lockRows(session, keys));
      return outcome;
    }
  }

  /** A write to a replicated table. One that has a capture is logged as its rows. */
  private <T extends @Nullable Object> Outcome<T> onCatalog(
      Session session, Change change, @Nullable RowMapper<T> mapper, @Nullable Object[] arguments) {
    if (change.capture() == null) {
      return send(session, BoundSql.of(vendor, change.sql(), arguments, 0), mapper);
    }
    List<@Nullable Object[]> keys = new ArrayList<>();
    var rows = new WrittenRows(session, change.table(), keys);
    List<BoundSql> unlogged = new ArrayList<>();
    if (!(change.capture() instanceof Change.LockedKeys(Sql targets))) {
      BoundSql insert = BoundSql.of(vendor, change.sql(), arguments, 0);
      Outcome<T> outcome =
          session.journaling(
              unlogged, _ -> insertReturningKeys(session, change, insert, mapper, keys));
      rows.logInserts(change.logged());
      return outcome;
    }
    keys.addAll(lockTargets(session, change, BoundSql.of(vendor, targets, arguments, 0)));
    if (change.logged().isEmpty()) {
      rows.logDeletes();
    }
    BoundSql statement = BoundSql.of(vendor, change.sql(), withKeys(change, arguments, keys), 0);
    Outcome<T> outcome = session.journaling(unlogged, _ -> send(session, statement, mapper));
    rows.logUpdates(change.logged());
    return outcome;
  }

  /** Runs an insert, and adds the primary keys of its rows to {@code keys}. */
  private <T extends @Nullable Object> Outcome<T> insertReturningKeys(
      Session session,
      Change change,
      BoundSql insert,
      @Nullable RowMapper<T> mapper,
      List<@Nullable Object[]> keys) {
    List<Column> primaryKey = change.table().primaryKey();
    return session.updateReturning(
        insert,
        result -> {
          var rows = new ArrayList<T>();
          int firstKeyColumn =
              result.resultSet().getMetaData().getColumnCount() - primaryKey.size() + 1;
          while (result.next()) {
            if (keys.size() >= config.gatherLimit()) {
              throw new LimitExceededException(config.gatherLimit());
            }
            keys.add(RowImage.read(result, firstKeyColumn, primaryKey));
            if (mapper != null) {
              rows.add(mapper.map(result));
            }
          }
          return new Outcome<>(keys.size(), rows);
        });
  }

  private List<@Nullable Object[]> lockTargets(Session session, Change change, BoundSql targets) {
    List<Column> primaryKey = change.table().primaryKey();
    return session.query(
        targets, config.gatherLimit(), CursorReader.all(row -> RowImage.read(row, 1, primaryKey)));
  }

  private static @Nullable Object[] withKeys(
      Change change, @Nullable Object[] arguments, List<@Nullable Object[]> keys) {
    @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = RowImage.keyList(change.table(), keys);
    return all;
  }

  private static <T extends @Nullable Object> Outcome<T> send(
      Session session, BoundSql statement, @Nullable RowMapper<T> mapper) {
    if (mapper == null) {
      return new Outcome<>(session.update(statement), List.of());
    }
    List<T> rows = session.updateReturning(statement, CursorReader.all(mapper));
    return new Outcome<>(rows.size(), rows);
  }

  private static <T extends @Nullable Object> Outcome<T> sum(List<Outcome<T>> outcomes) {
    var rows = new ArrayList<T>();
    outcomes.forEach(outcome -> rows.addAll(outcome.rows()));
    return new Outcome<>(outcomes.stream().mapToLong(Outcome::count).sum(), rows);
  }
}
