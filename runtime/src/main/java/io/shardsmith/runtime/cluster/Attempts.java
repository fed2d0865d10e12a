package io.shardsmith.runtime.cluster;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.NodeUnavailableException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Attempts to connect, which go on in the background when their database hangs. */
final class Attempts {
  /** No connection, a broken one, too many, and a server that is starting or stopping. */
  private static final Set<String> OUTAGES =
      Set.of("08000", "08001", "08006", "08S01", "53300", "57P01", "57P03", "90067");

  private Attempts() {}

  static <T> CompletableFuture<T> start(Supplier<T> attempt) {
    return CompletableFuture.supplyAsync(attempt, Thread::startVirtualThread);
  }

  /** Waits until all have ended, or for {@code grace}. */
  static void await(List<? extends CompletableFuture<?>> attempts, Duration grace) {
    CompletableFuture.allOf(attempts.toArray(CompletableFuture[]::new))
        .exceptionally(_ -> null)
        .completeOnTimeout(null, grace.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  static boolean succeeded(CompletableFuture<?> attempt) {
    return attempt.isDone() && !attempt.isCompletedExceptionally();
  }

  /** Waits for its end, and throws its failure. */
  static <T> T result(CompletableFuture<T> attempt) {
    if (attempt.handle((_, failure) -> failure != null).join()) {
      throw attempt.exceptionNow() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(attempt.exceptionNow());
    }
    return requireNonNull(attempt.resultNow());
  }

  /** Throws a failure that will not pass, such as a wrong password or a wrong database. */
  static void requireAtWorstAnOutage(CompletableFuture<?> attempt) {
    if (attempt.isCompletedExceptionally() && !isOutage(attempt.exceptionNow())) {
      result(attempt);
    }
  }

  private static boolean isOutage(Throwable failure) {
    return failure instanceof NodeUnavailableException
        && (!(failure.getCause() instanceof SQLException cause)
            || OUTAGES.contains(String.valueOf(cause.getSQLState())));
  }
}
