package io.shardsmith.tests;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a condition, for so long that only a fault runs out of time. */
public final class Waits {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration POLLING = Duration.ofMillis(10);

  private Waits() {}

  public static void until(BooleanSupplier condition) {
    until("the condition comes true", PATIENCE, condition);
  }

  public static void until(String what, Duration limit, BooleanSupplier condition) {
    if (!happensWithin(limit, condition)) {
      throw new AssertionError("waited in vain, for up to " + limit + ", until " + what);
    }
  }

  /** Gives up early if the thread is interrupted, as it is at a test's own time limit. */
  public static boolean happensWithin(Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > limit.toNanos() || Thread.currentThread().isInterrupted()) {
        return false;
      }
      LockSupport.parkNanos(POLLING.toNanos());
    }
    return true;
  }
}
