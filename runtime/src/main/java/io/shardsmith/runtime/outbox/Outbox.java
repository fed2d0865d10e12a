package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.runtime.transaction.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends letters, and relays those that this client has a receiver for. With none, it is idle. */
public final class Outbox {
  private static final Duration POLLING = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final Database database;
  private final Runner runner;
  private final Map<Integer, Relay> relays = new ConcurrentHashMap<>();
  private final Map<List<Object>, Semaphore> shares = new ConcurrentHashMap<>();
  private volatile Map<String, Receiver> receivers = Map.of();

  /** Starts a call in the calling thread's transaction and deadline. */
  @FunctionalInterface
  public interface Runner {
    <R extends @Nullable Object> R run(String method, RouteKind kind, Function<Call, R> attempt);
  }

  public Outbox(Cluster cluster, Database database, Runner runner) {
    this.cluster = cluster;
    this.database = database;
    this.runner = runner;
  }

  /** Starts relaying the receivers' letters, whoever sent them. */
  public synchronized void relayTo(List<Receiver> added) {
    boolean wasIdle = receivers.isEmpty();
    var byKind = new TreeMap<>(receivers);
    added.forEach(receiver -> receiver.kinds().forEach(kind -> byKind.put(kind, receiver)));
    receivers = byKind;
    if (wasIdle && !byKind.isEmpty()) {
      cluster.background().repeat("the relay", POLLING, this::poll);
    }
    poll();
  }

  public Runner runner() {
    return runner;
  }

  /** Stores letters in a transaction, on the node of their senders. */
  public void send(Transaction transaction, Branch branch, List<Letter> letters) {
    if (letters.isEmpty()) {
      return;
    }
    OutboxTable.insert(branch.session(), letters);
    // A commit whose reply was lost may have stored them too.
    transaction.afterEnd(_ -> relayOf(branch.owner().node()).wake());
  }

  /** The lag of the letters of each kind that has any. */
  public Map<String, Lag> lag(String method) {
    return runner.run(method, RouteKind.SCATTER, Backlog::byKind);
  }

  Cluster cluster() {
    return cluster;
  }

  Database database() {
    return database;
  }

  Map<String, Receiver> receivers() {
    return receivers;
  }

  /** Leaves a node's connections to the application, and keeps retries from delaying the rest. */
  Semaphore shareOf(Node receiving, boolean retrying) {
    return shares.computeIfAbsent(
        List.of(receiving.number(), retrying), _ -> new Semaphore(retrying ? 1 : 2, true));
  }

  private void poll() {
    if (cluster.isReady() && !receivers.isEmpty()) {
      cluster.map().nodes().forEach(node -> relayOf(node).poll());
    }
  }

  private Relay relayOf(Node node) {
    return relays.computeIfAbsent(node.number(), number -> new Relay(this, number));
  }
}
