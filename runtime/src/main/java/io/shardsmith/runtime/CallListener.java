package io.shardsmith.runtime;

import java.time.Duration;

/**
 * Hears of each repository call, on the thread that made it.
 *
 * {@snippet :
 * config.withListener(CallListener.slowCallLog(Duration.ofMillis(200)))
 * }
 *
 * <p>An exception from a listener is logged, and does not change the call's outcome.
 */
@FunctionalInterface
public interface CallListener {
  /** Hears that a call has ended. */
  void onCall(CallReport report);

  /**
   * Hears that a call begins, and returns the listener that is to hear of its end. One that keeps
   * state for each call, such as a span, returns a new one.
   */
  default CallListener onStart(String method, RouteKind route) {
    return this;
  }

  /** Warns of each call that takes at least this long, in the log {@code io.shardsmith.slow}. */
  static CallListener slowCallLog(Duration threshold) {
    return new SlowCallLog(threshold);
  }
}
