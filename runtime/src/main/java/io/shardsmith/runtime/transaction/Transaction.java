package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A database transaction on each node that some work touches. They commit only once all of the work
 * has succeeded, and every node has confirmed that it still owns what was written there.
 */
public final class Transaction implements AutoCloseable {
  private final Isolation isolation;
  private final @Nullable Duration distributedLockTimeout;
  private final List<Branch> branches = new ArrayList<>(1);
  private final List<Consumer<Boolean>> afterEnd = new ArrayList<>(0);
  private final List<Savepoint> savepoints = new ArrayList<>(0);
  private @Nullable Runnable replication;
  private @Nullable UUID stamp;
  private BiConsumer<Owner, Watch> fence = Owner::confirm;
  private boolean committed;

  /** An open savepoint, and how many {@link #afterEnd} actions came before it. */
  private record Savepoint(String name, int actions) {}

  /** With a {@code distributedLockTimeout}, its branches commit as one. */
  Transaction(Isolation isolation, @Nullable Duration distributedLockTimeout) {
    this.isolation = isolation;
    this.distributedLockTimeout = distributedLockTimeout;
  }

  /** The id of its markers, its index entries and its decision. */
  public synchronized UUID stamp() {
    if (stamp == null) {
      stamp = UUID.randomUUID();
    }
    return stamp;
  }

  public boolean isDistributed() {
    return distributedLockTimeout != null;
  }

  /** Returns the branch on a node, and begins it if this is the first use. */
  public Branch on(Call call, Owner owner) {
    Endpoint endpoint = call.visit(owner.node());
    Branch branch = find(owner);
    if (branch == null) {
      branch = begin(owner, borrow(endpoint, call.watch()));
    }
    branch.session().watchedBy(call.watch());
    // Only one that holds locks elsewhere can be in a deadlock that no database sees.
    if (distributedLockTimeout != null && branches.size() > 1) {
      branch.boundLockWaits(distributedLockTimeout);
    }
    return branch;
  }

  /**
   * Runs work on several nodes at once, and returns the results in the order of {@code owners}.
   *
   * @param lockTimeout bounds each lock wait, since no database sees a deadlock across nodes
   */
  public <R> List<R> onEach(
      Call call, List<Owner> owners, Duration lockTimeout, Function<Branch, R> work) {
    if (owners.size() == 1) {
      return List.of(work.apply(on(call, owners.getFirst())));
    }
    // Connections are taken in the nodes' order, so that two writers never wait for each other's.
    for (Owner owner : owners.stream().sorted(Owner.IN_NODE_ORDER).toList()) {
      if (isDistributed()) {
        on(call, owner);
      } else {
        begin(owner, call.visit(owner.node()).borrowForFanOut(call.watch()));
      }
    }
    return Parallel.map(
        owners.stream().map(owner -> on(call, owner)).toList(),
        branch -> {
          branch.boundLockWaits(lockTimeout);
          return work.apply(branch);
        });
  }

  /** Runs {@code action} once the connections are released, and tells it whether all committed. */
  public synchronized void afterEnd(Consumer<Boolean> action) {
    afterEnd.add(action);
  }

  /** Runs {@code spread} if it commits, in place of any earlier one, which it must cover. */
  public void replicateAfterCommit(Runnable spread) {
    afterEnd(stored -> {
      if (stored) {
        replication = spread;
      }
    });
  }

  /** Rolls back unless it has committed. */
  @Override
  public void close() {
    branches.forEach(Branch::close);
    List<Consumer<Boolean>> actions = List.copyOf(afterEnd);
    afterEnd.clear();
    actions.forEach(action -> action.accept(committed));
    if (replication != null) {
      replication.run();
    }
  }

  <R extends @Nullable Object> R run(Call call, Function<Transaction, R> work) {
    try {
      return work.apply(this);
    } catch (DatabaseException e) {
      branches.stream()
          .filter(branch -> Call.isRefusal(e) && branch.owner().node().name().equals(e.node()))
          .forEach(branch -> fence.accept(branch.owner(), call.watch()));
      throw e;
    } catch (StaleRowException e) {
      confirm(call.watch());
      throw e;
    }
  }

  void confirm(Watch watch) {
    for (Branch branch : branches) {
      fence.accept(branch.owner(), watch);
    }
  }

  /** Sets how each node confirms that it still owns what was used there. */
  void fenceWith(BiConsumer<Owner, Watch> fence) {
    this.fence = fence;
  }

  /** A place to {@linkplain #startAgainFrom start again from}, while it has no branch. */
  synchronized int actions() {
    return afterEnd.size();
  }

  /** Rolls back every branch, and goes on as a new transaction with the earlier actions. */
  void startAgainFrom(int actions) {
    branches.forEach(Branch::close);
    branches.clear();
    stamp = null;
    List<Consumer<Boolean>> later = afterEnd.subList(actions, afterEnd.size());
    List<Consumer<Boolean>> undone = List.copyOf(later);
    later.clear();
    undone.forEach(action -> action.accept(false));
  }

  void commit(Watch watch) {
    confirm(watch);
    for (Branch branch : branches) {
      watch.check(branch.session().node());
      branch.session().transaction().requireNoFailure();
    }
    if (isDistributed() && branches.size() > 1) {
      TwoPhaseCommit.commit(stamp(), branches, watch, () -> confirm(watch));
    } else {
      IndependentCommits.commit(branches);
    }
    committed = true;
  }

  int savepoints() {
    return savepoints.size();
  }

  void openSavepoint(Watch watch) {
    var savepoint = new Savepoint("shardsmith_" + savepoints.size(), afterEnd.size());
    for (Branch branch : branches) {
      branch.session().watchedBy(watch);
      set(savepoint, branch);
    }
    savepoints.add(savepoint);
  }

  /** Ends the innermost savepoint, and undoes what came after it unless that is to be kept. */
  void closeSavepoint(Watch watch, boolean keep) {
    Savepoint savepoint = savepoints.removeLast();
    if (!keep) {
      afterEnd
          .subList(savepoint.actions(), afterEnd.size())
          .replaceAll(action -> _ -> action.accept(false));
    }
    for (Branch branch : branches) {
      branch.session().watchedBy(watch).transaction().closeSavepoint(savepoint.name(), keep);
    }
  }

  private void set(Savepoint savepoint, Branch branch) {
    // A rollback to the savepoint would let go of a marker or a setting that came after it.
    branch.mark(stamp());
    if (distributedLockTimeout != null) {
      branch.boundLockWaits(distributedLockTimeout);
    }
    branch.session().execute("savepoint " + savepoint.name());
  }

  private @Nullable Branch find(Owner owner) {
    for (Branch branch : branches) {
      if (branch.owner().node().equals(owner.node())) {
        return branch;
      }
    }
    return null;
  }

  /** A distributed transaction takes connections in any order, so that wait is bounded too. */
  private Session borrow(Endpoint endpoint, Watch watch) {
    if (distributedLockTimeout == null || branches.isEmpty()) {
      return endpoint.borrow(watch);
    }
    try {
      return endpoint.borrow(watch.within(distributedLockTimeout)).watchedBy(watch);
    } catch (DeadlineExceededException e) {
      if (watch.hasEnded() || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      throw new RetryableException("no connection was free", endpoint.name(), null);
    }
  }

  private Branch begin(Owner owner, Session session) {
    Participant participant =
        isDistributed() && !branches.isEmpty()
            ? new Participant(
                session, BranchId.of(stamp(), branches.getFirst().owner().node(), owner.node()))
            : null;
    var branch = new Branch(owner, session, participant);
    branches.add(branch);
    session.begin(isolation);
    if (isDistributed() && !owner.node().endpoint().preparesTransactions(session)) {
      throw new ClusterException(
          "distributed transactions need prepared transactions, which %s does not allow; %s"
              .formatted(session.node(), session.vendor().twoPhase().howToTurnOn()));
    }
    if (participant != null) {
      participant.start();
    }
    savepoints.forEach(savepoint -> set(savepoint, branch));
    return branch;
  }
}
