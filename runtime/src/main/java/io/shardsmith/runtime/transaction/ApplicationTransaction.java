package io.shardsmith.runtime.transaction;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.ReadOnlyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An application's transaction. Unless it is distributed, it binds to the first key that it uses
 * and refuses every other, so that what works on one layout works on all.
 */
public final class ApplicationTransaction implements AutoCloseable {
  /** Writes to replicated tables bind as if these were one key, on the catalog. */
  private static final String REPLICATED = "the replicated tables";

  private final TransactionOptions options;
  private final Transaction transaction;
  private final List<Runnable> dueHooks = new ArrayList<>(0);
  private @Nullable String group;
  private long token;
  private @Nullable Owner owner;
  private @Nullable Throwable failure;
  private boolean wide;
  private boolean committed;

  /** With a {@code distributedLockTimeout} it may use any keys, and waits that long for a lock. */
  public ApplicationTransaction(
      TransactionOptions options, @Nullable Duration distributedLockTimeout) {
    this.options = options;
    this.transaction = new Transaction(options.isolation(), distributedLockTimeout);
  }

  public TransactionOptions options() {
    return options;
  }

  public boolean isDistributed() {
    return transaction.isDistributed();
  }

  /** Binds to a key, or checks that it is the bound one. Returns the node to run on. */
  public Owner bind(String group, long token, Owner owner) {
    if (this.owner == null) {
      this.group = group;
      this.token = token;
      this.owner = owner;
      // An older snapshot could hide a move from the guards, so it outlasts no change at all.
      if (!wide && options.isolation() == Isolation.READ_COMMITTED) {
        transaction.fenceWith(
            isDistributed()
                ? Owner::confirmNoLoss
                : (bound, watch) -> bound.confirmKey(group, token, watch));
      }
    } else if (!isBoundTo(group, token)) {
      throw new CrossShardException(
          "the transaction is bound to %s, and this call %s; use a transaction for each"
              .formatted(
                  describe(requireNonNull(this.group)),
                  group.equals(this.group) ? "uses another" : "needs " + describe(group)));
    }
    return isDistributed() ? owner : this.owner;
  }

  /** Rebinds it to another key of its node, so that a relay can commit many keys' work at once. */
  public void moveOnTo(String group, long token) {
    widen();
    this.group = group;
    this.token = token;
  }

  public Owner bindToReplicatedTables(Owner catalog) {
    widen();
    return bind(REPLICATED, 0, catalog);
  }

  /** Notes a statement that does not name its key. Any change on its nodes then rolls it back. */
  public void widen() {
    wide = true;
    transaction.fenceWith(Owner::confirm);
  }

  /** A way to undo its next call, if that is its first, so that the call can be routed again. */
  public @Nullable Runnable undoOfFirstCall() {
    if (owner != null) {
      return null;
    }
    int actions = transaction.actions();
    return () -> {
      transaction.startAgainFrom(actions);
      owner = null;
      group = null;
    };
  }

  public boolean isBoundTo(String group, long token) {
    return isDistributed()
        ? this.group != null && group.equals(REPLICATED) == this.group.equals(REPLICATED)
        : group.equals(this.group) && token == this.token;
  }

  /** The token that it is bound to in this group, if it reads from a snapshot. */
  public OptionalLong keyWithSnapshot(String group) {
    return options.isolation() != Isolation.READ_COMMITTED && group.equals(this.group)
        ? OptionalLong.of(token)
        : OptionalLong.empty();
  }

  /** The token of its key, if it is bound to one of this group. */
  public OptionalLong tokenIn(String group) {
    return group.equals(this.group) ? OptionalLong.of(token) : OptionalLong.empty();
  }

  /** The node that it runs on, once it is bound. */
  public Optional<Owner> owner() {
    return Optional.ofNullable(owner);
  }

  /** Runs {@code action} when the transaction has ended, and tells it whether it committed. */
  public void afterEnd(Consumer<Boolean> action) {
    transaction.afterEnd(action);
  }

  /** Runs {@code hook} last of all, when what it committed can be read everywhere. */
  public void afterCommit(Runnable hook) {
    transaction.afterEnd(committed -> {
      if (committed) {
        dueHooks.add(hook);
      }
    });
  }

  /** Runs {@code action} with the hooks, however it ends and whatever savepoints undo. */
  public void lastOfAll(Consumer<Boolean> action) {
    dueHooks.add(() -> action.accept(committed));
  }

  public void requireJoinable(TransactionOptions inner) {
    if (inner.isolation().compareTo(options.isolation()) > 0) {
      throw new IllegalStateException(
          "a %s transaction cannot join one that is %s"
              .formatted(inner.isolation(), options.isolation()));
    }
  }

  public Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  /** From now on it can only roll back. */
  public void doom(Throwable cause) {
    if (failure == null) {
      failure = cause;
    }
  }

  public void requireAlive() {
    if (failure != null) {
      throw new RolledBackException(failure);
    }
  }

  public void commit(Watch watch) {
    requireAlive();
    try {
      transaction.commit(watch);
      committed = true;
    } catch (StaleMapException e) {
      throw overtaken(e);
    }
  }

  public int savepoints() {
    return transaction.savepoints();
  }

  public void openSavepoint(Watch watch) {
    requireAlive();
    doomOnFailure(() -> transaction.openSavepoint(watch));
  }

  public void releaseSavepoint(Watch watch) {
    doomOnFailure(() -> transaction.closeSavepoint(watch, true));
  }

  /** Undoes the innermost savepoint and any failure in it, where the database can go on. */
  public void rollBackSavepoint(Watch watch) {
    if (failure instanceof RetryableException || failure instanceof DeadlineExceededException) {
      return;
    }
    try {
      transaction.closeSavepoint(watch, false);
      failure = null;
    } catch (ShardsmithException e) {
      failure = e;
    }
  }

  /** Dooms the transaction because its key may have moved, and returns the error to throw. */
  public RetryableException overtaken(StaleMapException cause) {
    var error = new RetryableException("the shard map changed", cause.node(), null);
    doom(error);
    return error;
  }

  @Override
  public void close() {
    transaction.close();
    dueHooks.forEach(Runnable::run);
  }

  boolean isBoundTo(Node node) {
    return owner != null && (isDistributed() || owner.node().equals(node));
  }

  /** Runs one statement. An error from the database dooms the transaction, on every dialect. */
  <R extends @Nullable Object> R run(Call call, Owner owner, Function<Session, R> statement) {
    try {
      R result = transaction.run(call, own -> statement.apply(own.on(call, owner).session()));
      transaction.confirm(call.watch());
      return result;
    } catch (DatabaseException | DeadlineExceededException | ClusterException e) {
      doom(e);
      throw e;
    }
  }

  /** Runs several statements. Any failure dooms the transaction, since some may have been sent. */
  <R> R allOrNothing(Call call, Function<Transaction, R> work) {
    requireWritable();
    try {
      return transaction.run(call, work);
    } catch (StaleMapException e) {
      // Whoever routes the call again decides whether the transaction can go on.
      throw e;
    } catch (RuntimeException | Error e) {
      doom(e);
      throw e;
    }
  }

  void requireWritable() {
    if (options.readOnly()) {
      throw new ReadOnlyException();
    }
  }

  private void doomOnFailure(Runnable step) {
    try {
      step.run();
    } catch (ShardsmithException e) {
      doom(e);
      throw e;
    }
  }

  private static String describe(String group) {
    return group.equals(REPLICATED) ? group : "a key of " + group;
  }
}
