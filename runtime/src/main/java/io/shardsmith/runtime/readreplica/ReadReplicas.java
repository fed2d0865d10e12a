package io.shardsmith.runtime.readreplica;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Connector;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.schema.Model;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's read replicas. Each says itself which node it copies, and none is ever required. */
public final class ReadReplicas implements AutoCloseable {
  private static final Duration BEAT = Duration.ofMillis(200);

  private final Cluster cluster;
  private final UUID client = UUID.randomUUID();
  private final List<Replica> replicas = new ArrayList<>();
  private final @Nullable OwnWrites ownWrites;

  public ReadReplicas(Cluster cluster, ClusterConfig config, Model model) {
    this.cluster = cluster;
    var connector = new Connector(config, model);
    config.replicaUrls().forEach(url -> add(name -> connector.connect(name, url)));
    config.replicaDataSources().forEach(source -> add(name -> connector.connect(name, source)));
    this.ownWrites = replicas.isEmpty() ? null : new OwnWrites();
    for (Replica replica : replicas) {
      repeat("asking " + replica.name(), () -> poll(replica));
      repeat("the heartbeat for " + replica.name(), () -> beat(replica));
    }
  }

  /** Runs a read, on replicas as far as its method and their state allow. */
  public <R> R read(Call call, Select<?> select, Route route, Function<Call, R> attempt) {
    Select.Staleness staleness = select.staleness();
    if (staleness == null || ownWrites == null || call.transaction() != null) {
      return attempt.apply(call);
    }
    var read =
        new ReplicaRead(
            replicas,
            staleness.bound(),
            staleness.ownWrites()
                ? OptionalLong.of(ownWrites.lastFor(select, route))
                : OptionalLong.empty(),
            select.readsReplicated());
    try {
      if (staleness.hedgeAfter().isPositive()) {
        return Hedge.run(call, read, staleness.hedgeAfter(), attempt);
      }
      Call fork = call.fork(call.watch(), read);
      R result = attempt.apply(fork);
      call.join(fork);
      return result;
    } catch (ReplicaFailedException _) {
      return attempt.apply(call);
    }
  }

  /**
   * The same write, which also notes its keys for the reads that must see it.
   *
   * @param route is asked only once the write has accepted its arguments
   */
  public <R> Function<Call, R> noting(Supplier<Route> route, Function<Call, R> write) {
    OwnWrites own = ownWrites;
    if (own == null) {
      return write;
    }
    return call -> {
      R result;
      try {
        result = write.apply(call);
      } catch (OutcomeUnknownException | PartialWriteException | UnexpectedResultException e) {
        noteAtEnd(call, own, Route.any());
        throw e;
      }
      noteAtEnd(call, own, route.get());
      return result;
    };
  }

  public List<NodeHealth.Replica> healthOf(Node node) {
    return replicas.stream()
        .filter(replica -> replica.copies(node))
        .map(replica ->
            new NodeHealth.Replica(
                replica.name(), replica.position().map(Position::heartbeat).map(Heartbeat::age)))
        .toList();
  }

  @Override
  public void close() {
    Parallel.forEach(replicas, Replica::close);
  }

  private static void noteAtEnd(Call call, OwnWrites ownWrites, Route route) {
    ApplicationTransaction transaction = call.transaction();
    if (transaction == null) {
      ownWrites.note(route);
    } else {
      transaction.afterEnd(_ -> ownWrites.note(route));
    }
  }

  private void add(Function<String, Endpoint> connect) {
    String name = "replica-" + (replicas.size() + 1);
    replicas.add(new Replica(name, client, () -> connect.apply(name)));
  }

  private void repeat(String name, Runnable work) {
    cluster
        .background()
        .repeat(
            name,
            BEAT,
            () -> {
              if (cluster.isReady()) {
                work.run();
              }
            });
  }

  private void poll(Replica replica) {
    replica.poll();
    if (nodeOf(replica).isEmpty()) {
      throw new ClusterException(replica.name() + " is not a copy of any node of this cluster");
    }
  }

  /** One heartbeat serves all replicas of a node, so only the first of them sends it. */
  private void beat(Replica replica) {
    Node node = nodeOf(replica).filter(Node::isReachable).orElse(null);
    if (node != null
        && replicas.stream()
            .filter(it -> it.copies(node))
            .findFirst()
            .equals(Optional.of(replica))) {
      try (Session session = node.endpoint().borrowForUpkeep(Watch.NONE.within(Node.LEASE))) {
        Heartbeat.now().write(session, client);
      }
    }
  }

  private Optional<Node> nodeOf(Replica replica) {
    return cluster.map().nodes().stream().filter(replica::copies).findFirst();
  }
}
