package io.shardsmith.tests.testkit;

import io.shardsmith.testkit.TestCluster;
import io.shardsmith.testkit.TestServer;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Measures how long four nodes take to start, and to reset after a test's rows. */
@EnabledIfSystemProperty(named = "resets", matches = "\\d+")
class ResetTime {
  @ParameterizedTest
  @EnumSource
  void measure(TestServer server) {
    var millis = new double[Integer.getInteger("resets")];
    long opening = System.nanoTime();
    try (var cluster = TestCluster.start(Library.class, server, 4)) {
      double started = millisSince(opening);
      for (int i = 0; i < millis.length; i++) {
        cluster.database().fill();
        long start = System.nanoTime();
        cluster.reset();
        millis[i] = millisSince(start);
      }
      double first = millis[0];
      Arrays.sort(millis);
      System.out.printf(
          Locale.ROOT,
          "%s: start %.0f ms; reset: first %.1f ms, median %.1f ms, 99th percentile %.1f ms%n",
          server,
          started,
          first,
          millis[millis.length / 2],
          millis[millis.length * 99 / 100]);
    }
  }

  private static double millisSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e6;
  }
}
