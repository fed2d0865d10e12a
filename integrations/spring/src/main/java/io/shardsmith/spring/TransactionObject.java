package io.shardsmith.spring;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.spi.ManagedTransaction;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.SavepointManager;
import org.springframework.transaction.TransactionUsageException;
import org.springframework.transaction.support.SmartTransactionObject;

/** What Spring holds for one transactional method: the transaction that it began or joined. */
final class TransactionObject implements SmartTransactionObject, SavepointManager {
  private @Nullable ManagedTransaction transaction;

  /** A savepoint, by how many are around it. */
  private record Savepoint(int depth) {}

  TransactionObject(@Nullable ManagedTransaction joined) {
    this.transaction = joined;
  }

  boolean exists() {
    return transaction != null;
  }

  ManagedTransaction get() {
    return requireNonNull(transaction);
  }

  void set(ManagedTransaction begun) {
    transaction = begun;
  }

  @Override
  public boolean isRollbackOnly() {
    return get().failure().isPresent();
  }

  @Override
  public Object createSavepoint() {
    var savepoint = new Savepoint(get().savepoints());
    try {
      get().openSavepoint();
    } catch (ShardsmithException e) {
      throw new CannotCreateTransactionException("could not create a savepoint", e);
    }
    return savepoint;
  }

  /** Spring's savepoint outlives a rollback to it, and Shardsmith's does not. */
  @Override
  public void rollbackToSavepoint(Object savepoint) {
    for (int open = openFrom(savepoint); open > 0; open--) {
      get().rollBackSavepoint();
    }
    if (!isRollbackOnly()) {
      createSavepoint();
    }
  }

  @Override
  public void releaseSavepoint(Object savepoint) {
    if (isRollbackOnly()) {
      return;
    }
    try {
      for (int open = openFrom(savepoint); open > 0; open--) {
        get().releaseSavepoint();
      }
    } catch (ShardsmithException e) {
      throw ShardsmithExceptionTranslator.translate(e);
    }
  }

  /** Counts a savepoint and those inside it. */
  private int openFrom(Object savepoint) {
    if (savepoint instanceof Savepoint(int depth) && depth < get().savepoints()) {
      return get().savepoints() - depth;
    }
    throw new TransactionUsageException("that savepoint is not open in this transaction");
  }
}
