package io.shardsmith.runtime;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to run a transaction.
 *
 * {@snippet :
 * shop.useTransaction(TransactionOptions.DEFAULTS.withRetries(3), () -> shop.orders().add(order));
 * }
 *
 * @param timeout the time for the body and its commit, retries included, or null for no limit
 * @param retries how often the body may run again after a {@link RetryableException}
 */
public record TransactionOptions(
    Isolation isolation, boolean readOnly, @Nullable Duration timeout, int retries) {

  /** Read committed, may write, has no time limit, and runs once. */
  public static final TransactionOptions DEFAULTS =
      new TransactionOptions(Isolation.READ_COMMITTED, false, null, 0);

  public TransactionOptions {
    requireNonNull(isolation, "isolation");
    if (timeout != null && !timeout.isPositive()) {
      throw new IllegalArgumentException("the timeout must be positive");
    }
    if (retries < 0) {
      throw new IllegalArgumentException("the number of retries cannot be negative");
    }
  }

  public TransactionOptions withIsolation(Isolation isolation) {
    return new TransactionOptions(isolation, readOnly, timeout, retries);
  }

  /** A write in the body then throws {@link ReadOnlyException}. */
  public TransactionOptions asReadOnly() {
    return new TransactionOptions(isolation, true, timeout, retries);
  }

  public TransactionOptions withTimeout(Duration timeout) {
    return new TransactionOptions(isolation, readOnly, timeout, retries);
  }

  /** Only for a body whose effects outside the database can be repeated. */
  public TransactionOptions withRetries(int retries) {
    return new TransactionOptions(isolation, readOnly, timeout, retries);
  }
}
