package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.Partial;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.catalog.CitusStatements;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.id.IdSource;
import io.shardsmith.runtime.index.GlobalIndexes;
import io.shardsmith.runtime.index.RowImage;
import io.shardsmith.runtime.load.LoadTracker;
import io.shardsmith.runtime.outbox.Outbox;
import io.shardsmith.runtime.readreplica.ReadReplicas;
import io.shardsmith.runtime.replication.ReplicatedTables;
import io.shardsmith.runtime.route.Router;
import io.shardsmith.runtime.spi.query.Change;
import io.shardsmith.runtime.spi.query.Entity;
import io.shardsmith.runtime.spi.query.KeyChange;
import io.shardsmith.runtime.spi.query.Results;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.query.Shards;
import io.shardsmith.runtime.spi.query.Write;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.transaction.Recovery;
import io.shardsmith.runtime.vendor.Citus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An open database: the runtime's parts, behind the interface that generated code calls. */
public final class Engine implements Shards {
  private final Model model;
  private final Cluster cluster;
  private final Calls calls;
  private final IdSource ids;
  private final Outbox outbox;
  private final EventualIndexes eventual;
  private final TransactionBodies transactions;
  private final LoadTracker load;
  private final ReadReplicas replicas;
  private final Reads reads;
  private final Changes changes;
  private final EntityWrites entityWrites;
  private final KeyChanges keyChanges;
  private final List<Runnable> caches = new CopyOnWriteArrayList<>();

  public Engine(ClusterConfig config, Model model) {
    this.model = model;
    cluster = new Cluster(config, model);
    var indexes = new GlobalIndexes(cluster, model, config.lockTimeout());
    var replicated = new ReplicatedTables(cluster, config.lockTimeout());
    calls = new Calls(cluster, config);
    ids = new IdSource(cluster);
    outbox = new Outbox(cluster, this, calls::run);
    eventual = new EventualIndexes(model, outbox);
    var router = new Router(indexes, eventual);

    transactions = new TransactionBodies(calls, config.lockTimeout());
    new Recovery(cluster).runInBackground();
    load = new LoadTracker(cluster, config.tracksHotKeys());
    replicas = new ReadReplicas(cluster, config, model);
    reads = new Reads(router, load, indexes, replicated, config.gatherLimit());
    changes = new Changes(cluster.vendor(), router, load, indexes, eventual, replicated, config);
    entityWrites =
        new EntityWrites(
            cluster.vendor(), load, indexes, eventual, replicated, config.lockTimeout());
    keyChanges = new KeyChanges(cluster.vendor(), indexes, eventual, replicated, config);
    outbox.relayTo(eventual.receivers());
    try {
      requireRunnableOnCitus();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public TransactionBodies transactions() {
    return transactions;
  }

  public boolean isOpen() {
    return cluster.background().isOpen();
  }

  @Override
  public void addCache(Runnable clear) {
    caches.add(clear);
  }

  public void clearCaches() {
    caches.forEach(Runnable::run);
  }

  /** For messages and sagas, which ask for it as the database opens. */
  public Outbox outbox() {
    if (cluster.vendor() instanceof Citus) {
      // A message could be delivered before its sender's rows had committed on their worker.
      close();
      throw new ClusterException("the Citus mode does not offer messages and sagas");
    }
    return outbox;
  }

  @Override
  public Map<String, Lag> indexLag() {
    return eventual.lag();
  }

  @Override
  public Lag outboxLag() {
    return outbox.lag("outboxLag").values().stream().reduce(Lag.NONE, Lag::plus);
  }

  @Override
  public List<NodeHealth> health() {
    return cluster.map().nodes().stream().map(this::healthOf).toList();
  }

  @Override
  public <T extends @Nullable Object> T one(
      Select<T> select, Route route, @Nullable Object... arguments) {
    return Results.one(select.method(), read(select, route, arguments, 2));
  }

  @Override
  public <T> Optional<T> optional(
      Select<? extends @Nullable T> select, Route route, @Nullable Object... arguments) {
    return Results.optional(select.method(), read(select, route, arguments, 2));
  }

  @Override
  public <T extends @Nullable Object> List<T> list(
      Select<T> select, Route route, @Nullable Object... arguments) {
    return read(select, route, arguments, Integer.MAX_VALUE);
  }

  @Override
  public <T extends @Nullable Object> Stream<T> stream(
      Select<T> select, Route route, @Nullable Object... arguments) {
    return calls.read(
        select.method(),
        kindOf(route),
        call -> reads.stream(call, select, route, arguments),
        _ -> 0);
  }

  @Override
  public <T extends @Nullable Object> Page<T> page(
      Select<T> select, Route route, PageRequest request, @Nullable Object... arguments) {
    return calls.read(
        select.method(),
        kindOf(route),
        call ->
            replicas.read(
                call, select, route, it -> reads.page(it, select, request, route, arguments)),
        page -> page.items().size());
  }

  @Override
  public <T> Partial<T> partial(Supplier<T> read) {
    var missing = new ConcurrentSkipListSet<String>();
    T value = calls.within(calls.scope().collecting(missing), read::get);
    return new Partial<>(value, List.copyOf(missing));
  }

  @Override
  public long change(Change change, Route route, @Nullable Object... arguments) {
    return calls.write(
        change.method(),
        kindOf(change.table(), kindOf(route)),
        replicas.noting(
            () -> route, call -> changes.run(call, change, null, route, arguments).count()),
        Long::longValue);
  }

  @Override
  public <T extends @Nullable Object> List<T> returning(
      Change change, RowMapper<T> mapper, Route route, @Nullable Object... arguments) {
    return calls.write(
        change.method(),
        kindOf(change.table(), kindOf(route)),
        replicas.noting(
            () -> route, call -> changes.run(call, change, mapper, route, arguments).rows()),
        List::size);
  }

  @Override
  public <E> int write(String method, Write write, Entity<E> entity, E row) {
    return calls.write(
        method,
        kindOf(entity.table(), RouteKind.KEY),
        replicas.noting(
            () -> routeOf(entity, List.of(row)),
            call -> entityWrites.one(call, write, entity, row)),
        Integer::longValue);
  }

  @Override
  public <E> int writeAll(
      String method, Write write, Entity<E> entity, Iterable<? extends E> rows) {
    var copy = new ArrayList<E>();
    rows.forEach(copy::add);
    return calls.write(
        method,
        kindOf(entity.table(), RouteKind.KEYS),
        replicas.noting(
            () -> routeOf(entity, copy), call -> entityWrites.all(call, write, entity, copy)),
        Integer::longValue);
  }

  @Override
  public <E> E changeKey(KeyChange<E> change, E row, @Nullable Object... newKey) {
    return calls.write(
        change.method(),
        RouteKind.KEYS,
        replicas.noting(Route::any, call -> keyChanges.run(call, change, row, newKey)),
        _ -> 1);
  }

  @Override
  public boolean isInTransaction() {
    return calls.scope().transaction() != null;
  }

  @Override
  public void await(String method, Future<?> load) {
    try {
      calls.watch(calls.scope()).await(load, "another call's result");
    } catch (DeadlineExceededException e) {
      throw e.initMethod(method);
    }
  }

  @Override
  public long nextId(String method) {
    try {
      return ids.next(calls.watch(calls.scope()));
    } catch (ShardsmithException e) {
      throw e.initMethod(method);
    }
  }

  @Override
  public void createSchema() {
    if (isInTransaction()) {
      throw new CrossShardException(
          "createSchema() works on every node; call it outside a transaction");
    }
    cluster.createSchema();
    requireRunnableOnCitus();
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T inTransaction(
      TransactionOptions options, Work<T, X> body) throws X {
    return transactions.inTransaction(options, body);
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T inDistributedTransaction(
      TransactionOptions options, Work<T, X> body) throws X {
    return transactions.inDistributedTransaction(options, body);
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T inSavepoint(Work<T, X> body) throws X {
    return transactions.inSavepoint(body);
  }

  @Override
  public void afterCommit(Runnable hook) {
    transactions.afterCommit(hook);
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T withDeadline(
      Duration limit, Work<T, X> body) throws X {
    return calls.within(calls.scope().withDeadline(limit), body);
  }

  @Override
  public <T> Map<String, T> onEachNode(NodeJob<T> job) {
    return calls.run("onEachNode", RouteKind.SCATTER, call -> NodeJobs.run(call, job));
  }

  @Override
  public List<String> nodes() {
    return cluster.map().nodes().stream().map(Node::name).toList();
  }

  @Override
  public void close() {
    load.close();
    cluster.close();
    replicas.close();
  }

  private <T extends @Nullable Object> List<T> read(
      Select<T> select, Route route, @Nullable Object[] arguments, int wanted) {
    return calls.read(
        select.method(),
        kindOf(route),
        call ->
            replicas.read(
                call, select, route, it -> reads.list(it, select, route, arguments, wanted)),
        List::size);
  }

  private NodeHealth healthOf(Node node) {
    return new NodeHealth(
        node.name(), node.isReachable(), node.endpoint().poolUsage(), replicas.healthOf(node));
  }

  private void requireRunnableOnCitus() {
    if (cluster.vendor() instanceof Citus && cluster.isReady()) {
      CitusStatements.requireSupported(cluster.map().catalog().node().endpoint(), model);
    }
  }

  private static <E> Route routeOf(Entity<E> entity, List<E> rows) {
    Table table = entity.table();
    if (table.group() == null) {
      return Route.any();
    }
    var keys = new ArrayList<@Nullable Object>();
    for (E row : rows) {
      var image = new RowImage(table.columns(), Arrays.asList(entity.values().apply(row)), 0);
      @Nullable Object[] key = image.valuesOf(table.shardKey());
      keys.add(key.length == 1 ? key[0] : key);
    }
    return Route.keys(table.group(), keys);
  }

  private static RouteKind kindOf(Table written, RouteKind ifSharded) {
    return written.group() == null ? RouteKind.REPLICATE : ifSharded;
  }

  private static RouteKind kindOf(Route route) {
    return switch (route) {
      case Route.Key _ -> RouteKind.KEY;
      case Route.Any _ -> RouteKind.ANY;
      case Route.Keys _ -> RouteKind.KEYS;
      case Route.SubKeys _ -> RouteKind.SUB_KEYS;
      case Route.Bounded _ -> RouteKind.RANGE;
      case Route.Ids(_, var ids) -> ids.size() == 1 ? RouteKind.KEY : RouteKind.KEYS;
      case Route.Terms _, Route.AllOf _ -> RouteKind.INDEX;
      case Route.AnyOf(List<Route> routes) -> {
        List<RouteKind> kinds = routes.stream().map(Engine::kindOf).toList();
        if (kinds.contains(RouteKind.INDEX)) {
          yield RouteKind.INDEX;
        }
        yield kinds.contains(RouteKind.RANGE) ? RouteKind.RANGE : RouteKind.KEYS;
      }
      case Route.Scatter _ -> RouteKind.SCATTER;
    };
  }
}
