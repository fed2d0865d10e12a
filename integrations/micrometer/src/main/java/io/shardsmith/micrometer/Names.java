package io.shardsmith.micrometer;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.RouteKind;
import java.util.Locale;

/** The values of tags. */
final class Names {
  static final String NO_FAILURE = "none";

  private Names() {}

  static String of(RouteKind route) {
    return route.name().toLowerCase(Locale.ROOT);
  }

  static String failureOf(CallReport call) {
    Throwable failure = call.failure();
    return failure == null ? NO_FAILURE : failure.getClass().getSimpleName();
  }
}
