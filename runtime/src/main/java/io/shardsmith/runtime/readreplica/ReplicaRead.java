package io.shardsmith.runtime.readreplica;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Detour;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at a read, which uses each node's replica if one is fresh enough. */
final class ReplicaRead implements Detour {
  private final List<Replica> replicas;
  private final Duration bound;
  private final OptionalLong lastOwnWrite;
  private final boolean readsReplicated;
  private final Set<Watch> started = ConcurrentHashMap.newKeySet();

  /** A replica must have a heartbeat that is later than {@code lastOwnWrite}. */
  ReplicaRead(
      List<Replica> replicas, Duration bound, OptionalLong lastOwnWrite, boolean readsReplicated) {
    this.replicas = replicas;
    this.bound = bound;
    this.lastOwnWrite = lastOwnWrite;
    this.readsReplicated = readsReplicated;
  }

  @Override
  public <R extends @Nullable Object> R read(
      Call call, Owner owner, Function<Session, R> statement, Supplier<R> onPrimary) {
    // The primary itself may have been behind on replicated tables when a heartbeat reached it.
    long replicated = readsReplicated ? owner.node().replicated() : 0;
    Predicate<Position> fits =
        position ->
            position.standsFor(owner)
                && position.replicated() >= replicated
                && isFresh(position.heartbeat());
    List<Replica> fit =
        replicas.stream().filter(replica -> replica.position().filter(fits).isPresent()).toList();
    if (fit.isEmpty()) {
      return onPrimary.get();
    }
    Replica replica = fit.get(ThreadLocalRandom.current().nextInt(fit.size()));
    call.visitReplica(replica.name());
    Watch watch = call.watch().cancellable();
    started.add(watch);
    return replica.read(owner, fits, watch, statement);
  }

  boolean hasUsedReplica() {
    return !started.isEmpty();
  }

  /** Stops the statements that are still running on replicas. */
  void cancel() {
    started.forEach(Watch::cancel);
  }

  private boolean isFresh(@Nullable Heartbeat heartbeat) {
    return heartbeat != null
        && heartbeat.age().compareTo(bound) <= 0
        && (lastOwnWrite.isEmpty() || heartbeat.nanos() - lastOwnWrite.getAsLong() > 0);
  }
}
