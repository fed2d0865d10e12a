package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.cluster.ShardMap;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One repository call: when it must end, the transaction that it joins, and where it went. */
public final class Call {
  private final Watch watch;
  private final @Nullable ApplicationTransaction transaction;
  private final @Nullable Set<String> visited;
  private final @Nullable Set<String> missing;
  private ShardMap map;
  private @Nullable Detour detour;

  /**
   * @param visited collects the nodes that it visits, if anyone listens
   * @param missing collects the nodes that it could not reach, if it may leave them out
   */
  public Call(
      ShardMap map,
      Watch watch,
      @Nullable ApplicationTransaction transaction,
      @Nullable Set<String> visited,
      @Nullable Set<String> missing) {
    this.map = map;
    this.watch = watch;
    this.transaction = transaction;
    this.visited = visited;
    this.missing = missing;
  }

  /** Background work, outside any transaction. */
  public static Call inBackground(ShardMap map) {
    return new Call(map, Watch.NONE, null, null, null);
  }

  /** The map that the current attempt is routed by. */
  public ShardMap map() {
    return map;
  }

  public void startAgain(ShardMap fresh) {
    map = fresh;
    if (missing != null) {
      missing.clear();
    }
  }

  public Watch watch() {
    return watch;
  }

  public @Nullable ApplicationTransaction transaction() {
    return transaction;
  }

  /** Notes the visit, and returns the way to the node. */
  public Endpoint visit(Node node) {
    if (visited != null) {
      visited.add(node.name());
    }
    return node.endpoint();
  }

  public void visitReplica(String name) {
    if (visited != null) {
      visited.add(name);
    }
  }

  /** An attempt of its own, which may fail or lose a race without leaving a trace in the result. */
  public Call fork(Watch own, @Nullable Detour detour) {
    var fork =
        new Call(
            map, own, transaction, visited, missing == null ? null : new ConcurrentSkipListSet<>());
    fork.detour = detour;
    return fork;
  }

  /** Takes a fork's result for this call's. */
  public void join(Call fork) {
    if (missing != null && fork.missing != null) {
      missing.addAll(fork.missing);
    }
  }

  /** As {@link #read}, for a repository's own statement, which a replica may answer. */
  public <R extends @Nullable Object> R readRows(Owner owner, Function<Session, R> statement) {
    return detour == null
        ? read(owner, statement)
        : readRows(owner, statement, () -> read(owner, statement));
  }

  /** The same, with the caller's own way to ask the primary. */
  public <R extends @Nullable Object> R readRows(
      Owner owner, Function<Session, R> statement, Supplier<R> onPrimary) {
    return detour == null ? onPrimary.get() : detour.read(this, owner, statement, onPrimary);
  }

  /** Notes a node that could not be reached, and says whether the call may go on without it. */
  public boolean canDoWithout(Node node) {
    if (missing != null) {
      missing.add(node.name());
    }
    return missing != null;
  }

  /** Runs a fenced read, in the call's transaction if that has begun on the node. */
  public <R extends @Nullable Object> R read(Owner owner, Function<Session, R> statement) {
    if (transaction != null && transaction.isBoundTo(owner.node())) {
      return transaction.run(this, owner, statement);
    }
    R result;
    try (Session session = visit(owner.node()).borrow(watch)) {
      result = statement.apply(session);
    }
    owner.confirm(watch);
    return result;
  }

  /**
   * Runs one write statement on the rows of one key, in the call's transaction or else by itself.
   *
   * @param changedRows tells from the result whether any row changed
   */
  public <R> R write(Owner owner, Function<Session, R> statement, Predicate<R> changedRows) {
    if (transaction != null) {
      transaction.requireWritable();
      return transaction.run(this, owner, statement);
    }
    R result;
    try (Session session = visit(owner.node()).borrow(watch)) {
      result = statement.apply(session);
    } catch (DatabaseException e) {
      if (isRefusal(e)) {
        owner.confirm(watch);
      }
      throw e;
    }
    // A change is committed by now, and a node accepts none to rows that it does not own.
    if (!changedRows.test(result)) {
      owner.confirm(watch);
    } else if (watch.hasEnded()) {
      // A cancel ends a wait for a synchronous replica, and the write then succeeds without it.
      String node = owner.node().name();
      throw new OutcomeUnknownException(node, WriteOutcome.inDoubt(node), null);
    }
    return result;
  }

  /** Runs work that is stored whole or not at all, in the call's transaction or else in its own. */
  public <R> R atomically(Function<Transaction, R> work) {
    if (transaction != null) {
      return transaction.allOrNothing(this, work);
    }
    return inOwnTransaction(null, work);
  }

  /** Runs work in a transaction of its own, whose branches commit as one. */
  public <R> R inDistributedTransaction(Duration lockTimeout, Function<Transaction, R> work) {
    return inOwnTransaction(lockTimeout, work);
  }

  private <R> R inOwnTransaction(
      @Nullable Duration distributedLockTimeout, Function<Transaction, R> work) {
    try (var own = new Transaction(Isolation.READ_COMMITTED, distributedLockTimeout)) {
      R result = own.run(this, work);
      own.commit(watch);
      return result;
    }
  }

  /**
   * Runs fenced work on an upkeep connection, outside the call's transaction. The work must be
   * harmless whether or not it is stored, so a lost reply is only a lost node.
   */
  public <R extends @Nullable Object> R upkeep(Owner owner, Function<Session, R> work) {
    R result;
    try (Session session = visit(owner.node()).borrowForUpkeep(watch)) {
      result = work.apply(session);
    } catch (OutcomeUnknownException e) {
      throw new NodeUnavailableException(
          "the connection failed", e.node(), (SQLException) e.getCause());
    }
    if (transaction == null) {
      owner.confirm(watch);
    } else {
      // A transaction's upkeep is on single terms, and a change to others need not roll it back.
      owner.confirmNoLoss(watch);
    }
    return result;
  }

  /** A row's refusal counts only if the node that refused it was the row's owner. */
  static boolean isRefusal(DatabaseException error) {
    return !(error instanceof RetryableException || error instanceof OutcomeUnknownException);
  }
}
