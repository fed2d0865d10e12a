package io.shardsmith.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Ways to make several calls succeed or fail together.
 *
 * <p>A transaction belongs to the calling thread. It commits when its body returns, and rolls back
 * when the body throws. A nested call joins the outer transaction, and keeps only its own timeout.
 * After an SQL error a transaction can only roll back, even if the body catches that error, unless
 * a {@linkplain #inSavepoint savepoint} surrounds it.
 */
public interface Transactions {
  /**
   * Runs {@code body} in a transaction on one key: the first that the body uses. Reading a
   * replicated table does not bind it.
   *
   * @throws CrossShardException if the body touches a second key, even one on the same node
   * @throws RetryableException if it was rolled back, and running it again may succeed
   * @throws OutcomeUnknownException if the reply to its commit was lost
   */
  <T extends @Nullable Object, X extends Exception> T inTransaction(
      TransactionOptions options, Work<T, X> body) throws X;

  /** Runs {@code body} once, in a transaction on one key. */
  default <T extends @Nullable Object, X extends Exception> T inTransaction(Work<T, X> body)
      throws X {
    return inTransaction(TransactionOptions.DEFAULTS, body);
  }

  default <X extends Exception> void useTransaction(TransactionOptions options, Action<X> body)
      throws X {
    inTransaction(options, asWork(body));
  }

  default <X extends Exception> void useTransaction(Action<X> body) throws X {
    useTransaction(TransactionOptions.DEFAULTS, body);
  }

  /**
   * Runs {@code body} in a transaction on any keys, with a two-phase commit if it writes to several
   * nodes. It is atomic and durable, but not a snapshot: for a moment, readers can see it on one
   * node and not yet on another. So its isolation is always read committed.
   *
   * @throws ClusterException if a server has prepared transactions turned off
   * @throws RetryableException if it was rolled back, as after a deadlock across nodes
   * @throws OutcomeUnknownException if it may have committed; it then does so everywhere or nowhere
   */
  <T extends @Nullable Object, X extends Exception> T inDistributedTransaction(
      TransactionOptions options, Work<T, X> body) throws X;

  /** Runs {@code body} once, in a transaction on any keys. */
  default <T extends @Nullable Object, X extends Exception> T inDistributedTransaction(
      Work<T, X> body) throws X {
    return inDistributedTransaction(TransactionOptions.DEFAULTS, body);
  }

  default <X extends Exception> void useDistributedTransaction(
      TransactionOptions options, Action<X> body) throws X {
    inDistributedTransaction(options, asWork(body));
  }

  default <X extends Exception> void useDistributedTransaction(Action<X> body) throws X {
    useDistributedTransaction(TransactionOptions.DEFAULTS, body);
  }

  /**
   * Runs part of a transaction. If it throws, only its own writes are undone and the transaction
   * can go on, unless the error was a {@link RetryableException} or a missed deadline.
   *
   * @throws IllegalStateException outside a transaction
   */
  <T extends @Nullable Object, X extends Exception> T inSavepoint(Work<T, X> body) throws X;

  default <X extends Exception> void useSavepoint(Action<X> body) throws X {
    inSavepoint(asWork(body));
  }

  /**
   * Runs {@code hook} on this thread once the current transaction has committed, and outside it. A
   * hook is lost if the process dies first. Its exception is logged, since the commit stands.
   *
   * @throws IllegalStateException outside a transaction
   */
  void afterCommit(Runnable hook);

  private static <X extends Exception> Work<Boolean, X> asWork(Action<X> body) {
    return () -> {
      body.run();
      return true;
    };
  }

  /** A body with a result. Its checked exception keeps its type. */
  @FunctionalInterface
  interface Work<T extends @Nullable Object, X extends Exception> {
    T call() throws X;
  }

  /** A body without a result. */
  @FunctionalInterface
  interface Action<X extends Exception> {
    void run() throws X;
  }
}
