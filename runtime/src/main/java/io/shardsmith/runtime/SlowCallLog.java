package io.shardsmith.runtime;

import java.time.Duration;
import java.util.Locale;

/** Logs slow calls. It names a failure only by its type, since a message can quote values. */
record SlowCallLog(Duration threshold) implements CallListener {
  private static final System.Logger LOG = System.getLogger("io.shardsmith.slow");

  SlowCallLog {
    if (threshold.isNegative()) {
      throw new IllegalArgumentException("the threshold for slow calls must not be negative");
    }
  }

  @Override
  public void onCall(CallReport call) {
    if (call.elapsed().compareTo(threshold) >= 0) {
      LOG.log(System.Logger.Level.WARNING, () -> describe(call));
    }
  }

  private static String describe(CallReport call) {
    Throwable failure = call.failure();
    return String.format(
        Locale.ROOT,
        "%s took %d ms: route=%s nodes=%s rows=%d retries=%d%s",
        call.method(),
        call.elapsed().toMillis(),
        call.route().name().toLowerCase(Locale.ROOT),
        call.nodes(),
        call.rows(),
        call.retries(),
        failure == null ? "" : " failure=" + failure.getClass().getSimpleName());
  }
}
