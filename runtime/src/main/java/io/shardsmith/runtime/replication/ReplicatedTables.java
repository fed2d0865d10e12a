package io.shardsmith.runtime.replication;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import io.shardsmith.runtime.transaction.Call;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Keeps every node's copy of the replicated tables the same.
 *
 * <p>A lease from the catalog carries the log's latest number. A write returns once every node has
 * applied it or, if one could not, once every older lease has run out. So a reader always knows of
 * every acknowledged write, and brings a node that lacks one up to date before it asks that node.
 */
public final class ReplicatedTables {
  private static final System.Logger LOG = System.getLogger(ReplicatedTables.class.getName());
  private static final Duration CATCHING_UP = Duration.ofSeconds(5);

  private final Duration lockTimeout;

  public ReplicatedTables(Cluster cluster, Duration lockTimeout) {
    this.lockTimeout = lockTimeout;
    cluster
        .background()
        .repeat(
            "catching up on replicated tables",
            CATCHING_UP,
            () -> {
              if (cluster.isReady()) {
                catchUpLaggingNodes(Call.inBackground(cluster.map()));
              }
            });
  }

  /**
   * Runs {@code write} on the catalog, and then the statements that it sent on every other node.
   */
  public <R> R write(Call call, Function<Session, R> write) {
    ApplicationTransaction keyed = call.transaction();
    Owner catalog =
        keyed == null ? call.map().catalog() : keyed.bindToReplicatedTables(call.map().catalog());
    return call.atomically(transaction -> {
      Session session = transaction.on(call, catalog).session();
      long last = ReplicaLog.lock(session);
      var statements = new ArrayList<BoundSql>();
      R result = session.journaling(statements, write);
      long number = ReplicaLog.append(session, last, statements);
      transaction.replicateAfterCommit(() -> spread(call, number));
      return result;
    });
  }

  /** Makes sure that a node has every acknowledged write. Under a lease this costs no I/O. */
  public void bringUpToDate(Call call, Node node) {
    long latest = latestNumber(call);
    if (node.replicated() < latest) {
      catchUp(call, node, latest, call.watch());
    }
  }

  /** With the catalog down, the most advanced of the other nodes tells. */
  private static long latestNumber(Call call) {
    Node catalog = call.map().catalog().node();
    if (isCurrent(call, catalog)) {
      return catalog.replicated();
    }
    long latest = 0;
    for (Node node : call.map().nodes()) {
      isCurrent(call, node);
      latest = Math.max(latest, node.replicated());
    }
    return latest;
  }

  /** Says whether the node's number is as fresh as a lease, after asking it if that may help. */
  private static boolean isCurrent(Call call, Node node) {
    if (node.hasLease()) {
      return true;
    }
    try {
      if (node.isReachable()) {
        node.askBriefly(call.watch());
      }
      return node.isReachable();
    } catch (NodeUnavailableException | ClusterException _) {
      return false;
    }
  }

  /** The write is committed, so nothing here may fail it, or stop at the call's deadline. */
  private void spread(Call call, long number) {
    long committed = System.nanoTime();
    call.map().catalog().node().noteReplicated(number);
    if (!catchUpAll(call, number)) {
      long end = committed + Node.LEASE.toNanos();
      boolean interrupted = false;
      while (end - System.nanoTime() > 0) {
        LockSupport.parkNanos(end - System.nanoTime());
        interrupted |= Thread.interrupted();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void catchUpLaggingNodes(Call call) {
    long latest = call.map().catalog().node().replicated();
    if (call.map().nodes().stream()
        .anyMatch(node -> node.isReachable() && node.replicated() < latest)) {
      catchUpAll(call, latest);
    }
  }

  /** Says whether every node has reached {@code number}, and if so prunes the log. */
  private boolean catchUpAll(Call call, long number) {
    List<Boolean> reached =
        Parallel.map(
            call.map().nodes(),
            node -> attempt(node, () -> catchUp(call, node, number, patience())));
    if (reached.contains(false)) {
      return false;
    }
    Node catalog = call.map().catalog().node();
    Members members = call.map().members();
    var knowsAll = new AtomicBoolean();
    attempt(
        catalog,
        () -> {
          // A node that this client has not heard of lacks the write, and may be read from.
          knowsAll.set(catalog.ask(patience()).membersVersion() <= members.version());
          if (knowsAll.get()
              && members.all().stream().noneMatch(it -> it.state() == Member.State.JOINING)) {
            on(call, catalog, patience(), session -> ReplicaLog.prune(session, number));
          }
        });
    return knowsAll.get();
  }

  private void catchUp(Call call, Node node, long number, Watch watch) {
    Node catalog = call.map().catalog().node();
    while (node.replicated() < number) {
      long applied = node.replicated();
      Optional<ReplicaLog.Logged> next =
          on(call, catalog, watch, session -> ReplicaLog.next(session, applied));
      long now =
          on(
              call,
              node,
              watch,
              session ->
                  next.map(write -> apply(session, write))
                      .orElseGet(() -> ReplicaLog.applied(session)));
      if (now <= applied) {
        throw new ClusterException(
            node.name() + " lacks replicated writes that the log no longer has; was it restored?");
      }
      node.noteReplicated(now);
    }
  }

  /** Returns the number that the node has then reached. */
  private long apply(Session session, ReplicaLog.Logged write) {
    session.begin();
    session.boundLockWaits(lockTimeout);
    ReplicaLog.replay(session, write);
    long applied = ReplicaLog.applied(session);
    try {
      session.commit();
    } catch (OutcomeUnknownException e) {
      // The caller's own work is not in doubt, and the next attempt will see what happened.
      throw new NodeUnavailableException(
          "the connection failed", e.node(), (SQLException) e.getCause());
    }
    return applied;
  }

  /** A node that hangs counts as one that cannot be reached. */
  private Watch patience() {
    return Watch.NONE.within(lockTimeout.multipliedBy(6));
  }

  private static <R> R on(Call call, Node node, Watch watch, Function<Session, R> work) {
    try (Session session = call.visit(node).borrowForUpkeep(watch)) {
      return work.apply(session);
    }
  }

  private static boolean attempt(Node node, Runnable work) {
    try {
      work.run();
      return true;
    } catch (ShardsmithException e) {
      LOG.log(System.Logger.Level.WARNING, "replication to " + node.name() + " is delayed", e);
      return false;
    }
  }
}
