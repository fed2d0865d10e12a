package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Prints how long the command takes on many rows, in its 128 MB heap. Run it with {@code -Dscale}.
 */
@EnabledIfSystemProperty(named = "scale", matches = "true")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class ScaleTest {
  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void costGrowsWithTheRows(Databases databases) {
    for (int rows : new int[] {100_000, 1_000_000}) {
      Site site = Site.older(databases, rows);
      time(databases, site, rows, "build-index", "--model", Site.MODEL.toString());
      time(databases, site, rows, "verify");
      time(databases, site, rows, "status");
      assertThat(site.count("shardsmith_index_by_email")).isEqualTo(rows);
    }
  }

  private static void time(Databases databases, Site site, int rows, String... arguments) {
    long start = System.nanoTime();
    Command command = site.command("", arguments);
    System.out.printf(
        "%s, %,d rows: %s took %.1f s%n%s%s",
        databases.engine(),
        rows,
        arguments[0],
        (System.nanoTime() - start) / 1e9,
        command.err(),
        command.out());
    assertThat(command.status()).isZero();
  }
}
