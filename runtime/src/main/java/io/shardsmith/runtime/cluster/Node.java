package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A member of the cluster, and what this client last heard from it. */
public final class Node {
  /** How long a node promises that what it said will stay true. */
  public static final Duration LEASE = Duration.ofSeconds(2);

  private final Member member;
  private final Endpoint endpoint;
  private final AtomicLong replicated = new AtomicLong();
  private final AtomicLong highestEpoch = new AtomicLong();
  private volatile @Nullable Lease lease;
  private volatile boolean reachable = true;

  /** The monotonic clock can stop while a machine sleeps, and the wall clock can be set back. */
  private record Lease(long epoch, long endNanos, long endMillis) {
    boolean holds() {
      return System.nanoTime() - endNanos < 0 && System.currentTimeMillis() < endMillis;
    }
  }

  Node(Member member, Endpoint endpoint) {
    this.member = member;
    this.endpoint = endpoint;
    endpoint.rename(member.name());
  }

  public int number() {
    return member.number();
  }

  public String name() {
    return endpoint.name();
  }

  public UUID instance() {
    return member.instance();
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** Whether it answered when it was last asked for a lease. */
  public boolean isReachable() {
    return reachable;
  }

  public boolean hasLease() {
    Lease current = lease;
    return current != null && current.holds();
  }

  /** The last replicated write that it is known to have applied. */
  public long replicated() {
    return replicated.get();
  }

  public void noteReplicated(long number) {
    replicated.accumulateAndGet(number, Math::max);
  }

  /** Asks the node for its state, which also renews the lease. */
  public NodeState ask(Watch watch) {
    // Counted from before the question, so that the lease never outlasts the node's promise.
    long endNanos = System.nanoTime() + LEASE.toNanos();
    long endMillis = System.currentTimeMillis() + LEASE.toMillis();
    long epochBefore = highestEpoch.get();
    NodeState state;
    try (Session session = endpoint.borrowForUpkeep(watch)) {
      state = MapStore.state(session);
    } catch (NodeUnavailableException e) {
      reachable = false;
      throw e;
    }
    if (!state.instance().equals(member.instance()) || state.epoch() < epochBefore) {
      lease = null;
      throw new ClusterException(name() + " was replaced by another database, or an older copy");
    }
    reachable = true;
    highestEpoch.accumulateAndGet(state.epoch(), Math::max);
    noteReplicated(state.replicated());
    endpoint.signWrites(state.adopted());
    lease = state.moving() ? null : new Lease(state.epoch(), endNanos, endMillis);
    return state;
  }

  /** Runs schema or admin work on a connection of its own, with no deadline and no fence. */
  public <R extends @Nullable Object> R run(Function<Session, R> work) {
    try (Session session = endpoint.borrow(Watch.NONE)) {
      return work.apply(session);
    }
  }

  /** As {@link #run}, for work with no result. */
  public void use(Consumer<Session> work) {
    try (Session session = endpoint.borrow(Watch.NONE)) {
      work.accept(session);
    }
  }

  /** Asks the node, which counts as unreachable if it stays silent for the length of a lease. */
  public NodeState askBriefly(Watch watch) {
    try {
      return ask(watch.within(LEASE));
    } catch (DeadlineExceededException e) {
      if (watch.hasEnded() || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      reachable = false;
      throw new NodeUnavailableException("no answer came", name(), null);
    }
  }

  boolean isCatalog() {
    return member.catalog();
  }

  boolean leaseVouchesFor(long epoch) {
    Lease current = lease;
    return current != null && current.epoch() == epoch && current.holds();
  }
}
