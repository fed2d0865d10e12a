package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.ManagedTransaction;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves a transaction on and off threads, in place of a body's start and end. */
final class TransactionHandle implements ManagedTransaction {
  private final Calls calls;
  private final ApplicationTransaction transaction;

  /** Only the handle that began a transaction may end it. */
  private final boolean owns;

  private @Nullable Scope suspended;
  private boolean ended;

  TransactionHandle(Calls calls, ApplicationTransaction transaction, boolean owns) {
    this.calls = calls;
    this.transaction = transaction;
    this.owns = owns;
  }

  @Override
  public void requireJoinable(TransactionOptions options) {
    transaction.requireJoinable(options);
  }

  @Override
  public TransactionOptions options() {
    return transaction.options();
  }

  @Override
  public boolean isDistributed() {
    return transaction.isDistributed();
  }

  @Override
  public void commit() {
    require(!ended, "the transaction has ended");
    Watch watch = watch();
    end();
    try (transaction) {
      TransactionBodies.commit(transaction, watch);
    }
  }

  @Override
  public void rollBack() {
    if (!ended) {
      end();
      transaction.close();
    }
  }

  @Override
  public void setRollbackOnly(Throwable cause) {
    transaction.doom(cause);
  }

  @Override
  public Optional<Throwable> failure() {
    return transaction.failure();
  }

  @Override
  public void suspend() {
    require(isOnThread(), "the transaction is not this thread's");
    suspended = calls.scope();
    calls.enter(suspended.outsideTransaction());
  }

  @Override
  public void resume() {
    if (suspended == null || ended) {
      throw new IllegalStateException("the transaction is not suspended");
    }
    require(calls.scope().transaction() == null, "this thread is in another transaction");
    calls.enter(suspended);
    suspended = null;
  }

  @Override
  public int savepoints() {
    return transaction.savepoints();
  }

  @Override
  public void openSavepoint() {
    transaction.openSavepoint(watch());
  }

  @Override
  public void releaseSavepoint() {
    transaction.releaseSavepoint(watch());
  }

  @Override
  public void rollBackSavepoint() {
    transaction.rollBackSavepoint(watch());
  }

  @Override
  public void afterEnd(Consumer<Boolean> action) {
    transaction.lastOfAll(action);
  }

  private Watch watch() {
    return calls.watch(suspended == null ? calls.scope() : suspended);
  }

  private void end() {
    require(owns, "a transaction is ended by whoever began it");
    // Otherwise the thread that has it would go on in a closed transaction.
    if (suspended == null) {
      suspend();
    }
    ended = true;
  }

  private boolean isOnThread() {
    return transaction.equals(calls.scope().transaction());
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalStateException(problem);
    }
  }
}
