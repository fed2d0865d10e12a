package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Pulse;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A member of the cluster, and what this client last heard from it. */
public final class Node {
  /** How long a node promises that what it said will stay true. */
  public static final Duration LEASE = Duration.ofSeconds(2);

  private final Endpoint endpoint;
  private final AtomicLong replicated = new AtomicLong();
  private final AtomicLong highestEpoch = new AtomicLong();
  private final Pulse pulse;
  private volatile Member member;
  private volatile Members members;
  private volatile MapStore.@Nullable Report report;
  private volatile @Nullable Lease lease;
  private volatile boolean reachable = true;

  /** The monotonic clock can stop while a machine sleeps, and the wall clock can be set back. */
  private record Lease(NodeState state, long endNanos, long endMillis) {
    boolean holds() {
      return System.nanoTime() - endNanos < 0 && System.currentTimeMillis() < endMillis;
    }
  }

  /** Taken before a question is sent, so that a lease never outlasts the node's promise. */
  private record Question(long leastEpoch, long nanos, long millis) {
    Lease lease(NodeState answer) {
      return new Lease(answer, nanos + LEASE.toNanos(), millis + LEASE.toMillis());
    }
  }

  Node(Member member, Members members, Endpoint endpoint) {
    this.members = members;
    this.member = member;
    this.endpoint = endpoint;
    this.pulse = new Pulse(endpoint, session -> hear(question(), MapStore.state(session)));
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

  public Member member() {
    return member;
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** Whether it answered when it was last asked for a lease. */
  public boolean isReachable() {
    return reachable && endpoint.gate().isOpen();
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
    Question question = question();
    return hear(question, onUpkeep(watch, MapStore::state));
  }

  /** Runs schema or admin work on a connection of its own, with no deadline, fence or gate. */
  public <R extends @Nullable Object> R run(Function<Session, R> work) {
    try (Session session = endpoint.borrowPastGate()) {
      return work.apply(session);
    }
  }

  /** As {@link #run}, for work with no result. */
  public void use(Consumer<Session> work) {
    try (Session session = endpoint.borrowPastGate()) {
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

  boolean isConnected() {
    return !endpoint.isAbsent();
  }

  void update(Member later, Members all) {
    members = all;
    member = later;
    if (later.leastEpoch() > highestEpoch.get()) {
      lease = null;
    }
  }

  long highestEpoch() {
    return highestEpoch.get();
  }

  /** Renews the lease, or else has calls turned away. */
  void takePulse() {
    pulse.beat();
  }

  /** Its state now, which has at least this epoch. Under a lease this costs no I/O. */
  NodeState stateSince(long epoch, Watch watch) {
    Lease current = lease;
    return current != null && current.state().epoch() >= epoch && current.holds()
        ? current.state()
        : ask(watch);
  }

  /** Whether a lease promises that its last report still stands. */
  boolean leaseVouchesForReport() {
    Lease current = lease;
    MapStore.Report last = report;
    return current != null
        && last != null
        && current.state().epoch() == last.epoch()
        && current.holds();
  }

  /** Nothing if it has never answered, or has been refused since. */
  Optional<MapStore.Report> lastReport() {
    return Optional.ofNullable(report);
  }

  /** Asks the node, and reads its whole report only if that has changed. */
  MapStore.Report readReport(Watch watch) {
    long epoch = ask(watch).epoch();
    MapStore.Report last = report;
    if (last == null || last.epoch() < epoch) {
      Question question = question();
      last = onUpkeep(watch, session -> MapStore.ownReport(session, number(), members));
      hear(question, last.state());
      keep(last);
    }
    return last;
  }

  private synchronized void keep(MapStore.Report read) {
    if (report == null || report.epoch() <= read.epoch()) {
      report = read;
    }
  }

  private <R> R onUpkeep(Watch watch, Function<Session, R> question) {
    try (Session session = endpoint.borrowForUpkeep(watch)) {
      return question.apply(session);
    } catch (NodeUnavailableException e) {
      reachable = false;
      throw e;
    }
  }

  private Question question() {
    return new Question(
        Math.max(highestEpoch.get(), member.leastEpoch()),
        System.nanoTime(),
        System.currentTimeMillis());
  }

  private NodeState hear(Question question, NodeState state) {
    if (!state.instance().equals(member.instance())) {
      refuse(name() + " was replaced by another database");
    } else if (state.epoch() < question.leastEpoch()) {
      refuse(name() + " was restored from an older copy; run verify --repair");
    }
    reachable = true;
    highestEpoch.accumulateAndGet(state.epoch(), Math::max);
    noteReplicated(state.replicated());
    endpoint.signWrites(state.adopted());
    lease = state.moving() ? null : question.lease(state);
    return state;
  }

  /** Shuts the gate too, since a write of one key is not confirmed. */
  private void refuse(String reason) {
    lease = null;
    report = null;
    replicated.set(0);
    endpoint.gate().shut(() -> new ClusterException(reason));
    throw new ClusterException(reason);
  }
}
