package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.ManagedTransaction;
import io.shardsmith.runtime.transaction.ApplicationTransaction;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Runs an application's bodies in transactions and savepoints. */
public final class TransactionBodies implements Transactions {
  private static final System.Logger LOG = System.getLogger(TransactionBodies.class.getName());
  private static final long LONGEST_BACKOFF_MILLIS = 200;

  private final Calls calls;
  private final Duration lockTimeout;

  TransactionBodies(Calls calls, Duration lockTimeout) {
    this.calls = calls;
    this.lockTimeout = lockTimeout;
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T inTransaction(
      TransactionOptions options, Work<T, X> body) throws X {
    return run(options, null, body);
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T inDistributedTransaction(
      TransactionOptions options, Work<T, X> body) throws X {
    return run(options, distributedLockTimeout(options), body);
  }

  public ManagedTransaction begin(TransactionOptions options, boolean distributed) {
    Scope scope = calls.scope();
    if (scope.transaction() != null) {
      throw new IllegalStateException("this thread is in a transaction already");
    }
    var transaction =
        new ApplicationTransaction(options, distributed ? distributedLockTimeout(options) : null);
    calls.enter(scope.withTimeout(options.timeout()).in(transaction));
    return new TransactionHandle(calls, transaction, true);
  }

  public Optional<ManagedTransaction> current() {
    return Optional.ofNullable(calls.scope().transaction())
        .map(transaction -> new TransactionHandle(calls, transaction, false));
  }

  @Override
  public <T extends @Nullable Object, X extends Exception> T inSavepoint(Work<T, X> body) throws X {
    ApplicationTransaction transaction = current("a savepoint");
    transaction.openSavepoint(calls.watch(calls.scope()));
    T result;
    try {
      result = body.call();
      transaction.requireAlive();
    } catch (Throwable e) {
      transaction.rollBackSavepoint(calls.watch(calls.scope()));
      throw e;
    }
    transaction.releaseSavepoint(calls.watch(calls.scope()));
    return result;
  }

  @Override
  public void afterCommit(Runnable hook) {
    current("afterCommit")
        .afterCommit(() -> {
          try {
            hook.run();
          } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "an afterCommit hook failed", e);
          }
        });
  }

  private <T extends @Nullable Object, X extends Exception> T run(
      TransactionOptions options, @Nullable Duration distributedLockTimeout, Work<T, X> body)
      throws X {
    Scope scope = calls.scope().withTimeout(options.timeout());
    ApplicationTransaction outer = scope.transaction();
    if (outer != null) {
      return join(outer, options, scope, body);
    }
    for (int attempt = 0; ; attempt++) {
      try (var transaction = new ApplicationTransaction(options, distributedLockTimeout)) {
        Scope inner = scope.in(transaction);
        try {
          T result = calls.within(inner, body);
          commit(transaction, calls.watch(inner));
          return result;
        } catch (RuntimeException e) {
          // It may be the cause of a RolledBackException, or of a framework's own.
          boolean retryable =
              e instanceof RetryableException || e.getCause() instanceof RetryableException;
          if (!retryable || attempt == options.retries()) {
            throw e;
          }
        }
      }
      // At random, so that two that deadlocked do not meet again.
      long longest = Math.min(LONGEST_BACKOFF_MILLIS, 5L << Math.min(attempt, 8));
      Duration pause = Duration.ofMillis(ThreadLocalRandom.current().nextLong(longest));
      scope.watch().pause(pause, "a retry");
      calls.awaitThaw(scope.watch());
    }
  }

  private <T extends @Nullable Object, X extends Exception> T join(
      ApplicationTransaction outer, TransactionOptions options, Scope scope, Work<T, X> body)
      throws X {
    outer.requireJoinable(options);
    try {
      return calls.within(scope, body);
    } catch (Throwable e) {
      // The outer body may catch this, and must not then commit half of the inner one.
      outer.doom(e);
      throw e;
    }
  }

  private Duration distributedLockTimeout(TransactionOptions options) {
    if (options.isolation() != Isolation.READ_COMMITTED) {
      throw new IllegalArgumentException(
          "no isolation above read committed holds across nodes; lock rows with 'for update'");
    }
    return lockTimeout;
  }

  static void commit(ApplicationTransaction transaction, Watch watch) {
    try {
      transaction.commit(watch);
    } catch (ShardsmithException e) {
      transaction.doom(e);
      throw e.initMethod("commit");
    }
  }

  private ApplicationTransaction current(String feature) {
    ApplicationTransaction transaction = calls.scope().transaction();
    if (transaction == null) {
      throw new IllegalStateException(feature + " needs a transaction around it");
    }
    return transaction;
  }
}
