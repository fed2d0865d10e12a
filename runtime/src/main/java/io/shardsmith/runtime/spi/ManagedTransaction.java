package io.shardsmith.runtime.spi;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.TransactionOptions;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A transaction as a framework's transaction manager drives it. Applications use {@link
 * io.shardsmith.runtime.Transactions}, whose bodies join it. One thread may use it at a time.
 */
public interface ManagedTransaction {
  /**
   * Begins a transaction, which the calling thread's calls then join. It is never retried.
   *
   * @throws IllegalStateException if the thread is in one that has not been suspended
   */
  static ManagedTransaction begin(
      Database database, TransactionOptions options, boolean distributed) {
    return GeneratedDatabase.engineOf(database).transactions().begin(options, distributed);
  }

  /** The calling thread's transaction, whether it began here or with a body. */
  static Optional<ManagedTransaction> current(Database database) {
    return GeneratedDatabase.engineOf(database).transactions().current();
  }

  /** Throws {@link IllegalStateException} if work that needs these options cannot join it. */
  void requireJoinable(TransactionOptions options);

  TransactionOptions options();

  boolean isDistributed();

  /** Ends it, also if this throws: with {@code RolledBackException} if it could only roll back. */
  void commit();

  /** Ends it, or does nothing if it has ended. */
  void rollBack();

  /** Makes its later calls and its commit fail, until a savepoint around this is rolled back. */
  void setRollbackOnly(Throwable cause);

  /** Why it can only roll back, if that is so. */
  Optional<Throwable> failure();

  /** Takes it off the calling thread. It keeps its connections and locks, and its time runs on. */
  void suspend();

  /** Puts this suspended transaction on the calling thread, which must have none. */
  void resume();

  /** How many savepoints are open. */
  int savepoints();

  void openSavepoint();

  /** Ends the innermost savepoint, and keeps its writes. */
  void releaseSavepoint();

  /** Ends the innermost savepoint, and undoes its writes and any failure that can be undone. */
  void rollBackSavepoint();

  /** Runs {@code action} outside it once it has ended, and tells it whether it committed. */
  void afterEnd(Consumer<Boolean> action);
}
