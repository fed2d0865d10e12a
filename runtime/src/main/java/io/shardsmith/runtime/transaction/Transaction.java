package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A database transaction on each node that some work touches. They commit only once all of the work
 * has succeeded, and every node has confirmed that it still owns what was written there.
 */
public final class Transaction implements AutoCloseable {
  private final List<Branch> branches = new ArrayList<>(1);
  private final List<Consumer<Boolean>> afterEnd = new ArrayList<>(0);
  private @Nullable UUID stamp;
  private boolean committed;

  /** The part of a transaction that is on one node. */
  public static final class Branch {
    private final Owner owner;
    private final Session session;
    private List<Integer> rows = List.of();
    private boolean marked;

    private Branch(Owner owner, Session session) {
      this.owner = owner;
      this.session = session;
    }

    public Owner owner() {
      return owner;
    }

    public Session session() {
      return session;
    }

    /** Names the rows of a collection that this branch holds, for when a commit fails. */
    public void holdsRows(List<Integer> positions) {
      rows = positions;
    }

    /** True the first time only: a branch needs one index marker, however many terms it writes. */
    public boolean needsMarker() {
      boolean first = !marked;
      marked = true;
      return first;
    }
  }

  /** The id with which its index entries and markers are stamped. */
  public synchronized UUID stamp() {
    if (stamp == null) {
      stamp = UUID.randomUUID();
    }
    return stamp;
  }

  /** Returns the branch on a node, and begins it if this is the first use. */
  public Branch on(Call call, Owner owner) {
    Endpoint endpoint = call.visit(owner.node());
    for (Branch branch : branches) {
      if (branch.owner.node().equals(owner.node())) {
        branch.session.watchedBy(call.watch());
        return branch;
      }
    }
    return begin(owner, endpoint.borrow(call.watch()));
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
    owners.stream()
        .sorted(Owner.IN_NODE_ORDER)
        .forEach(owner -> begin(owner, call.visit(owner.node()).borrowForFanOut(call.watch())));
    return Parallel.map(
        owners.stream().map(owner -> on(call, owner)).toList(),
        branch -> {
          branch.session.boundLockWaits(lockTimeout);
          return work.apply(branch);
        });
  }

  /** Runs {@code action} once the connections are released, and tells it whether all committed. */
  public synchronized void afterEnd(Consumer<Boolean> action) {
    afterEnd.add(action);
  }

  /** Rolls back unless it has committed. */
  @Override
  public void close() {
    branches.forEach(branch -> branch.session.close());
    List<Consumer<Boolean>> actions = List.copyOf(afterEnd);
    afterEnd.clear();
    actions.forEach(action -> action.accept(committed));
  }

  <R extends @Nullable Object> R run(Call call, Function<Transaction, R> work) {
    try {
      return work.apply(this);
    } catch (DatabaseException e) {
      branches.stream()
          .filter(branch -> branch.owner.node().name().equals(e.node()))
          .forEach(branch -> call.confirmed(e, branch.owner));
      throw e;
    } catch (StaleRowException e) {
      confirm(call.watch());
      throw e;
    }
  }

  void confirm(Watch watch) {
    for (Branch branch : branches) {
      branch.owner.confirm(watch);
    }
  }

  void commit(Watch watch) {
    confirm(watch);
    branches.forEach(branch -> watch.check(branch.session.node()));
    if (branches.size() == 1 && branches.getFirst().rows.isEmpty()) {
      branches.getFirst().session.commit();
    } else {
      requireAllCommitted(Parallel.map(branches, Transaction::tryCommit));
    }
    committed = true;
  }

  private Branch begin(Owner owner, Session session) {
    var branch = new Branch(owner, session);
    branches.add(branch);
    session.begin();
    return branch;
  }

  private static Optional<DatabaseException> tryCommit(Branch branch) {
    try {
      branch.session.commit();
      return Optional.empty();
    } catch (DatabaseException e) {
      return Optional.of(e);
    }
  }

  private void requireAllCommitted(List<Optional<DatabaseException>> failures) {
    var stored = new ArrayList<Branch>();
    var inDoubt = new ArrayList<Branch>();
    DatabaseException failure = null;
    for (int i = 0; i < branches.size(); i++) {
      DatabaseException error = failures.get(i).orElse(null);
      if (error == null) {
        stored.add(branches.get(i));
      } else if (error instanceof OutcomeUnknownException) {
        inDoubt.add(branches.get(i));
        failure = error;
      } else if (failure == null) {
        failure = error;
      }
    }
    if (failure == null) {
      return;
    }
    var outcome =
        new WriteOutcome(nodesOf(stored), nodesOf(inDoubt), rowsOf(stored), rowsOf(inDoubt));
    if (!inDoubt.isEmpty()) {
      throw new OutcomeUnknownException(failure.node(), outcome, (SQLException) failure.getCause());
    }
    throw stored.isEmpty() ? failure : new PartialWriteException(outcome, failure);
  }

  private static List<String> nodesOf(List<Branch> branches) {
    return branches.stream().map(branch -> branch.session.node()).toList();
  }

  private static List<Integer> rowsOf(List<Branch> branches) {
    return branches.stream().flatMap(branch -> branch.rows.stream()).sorted().toList();
  }
}
