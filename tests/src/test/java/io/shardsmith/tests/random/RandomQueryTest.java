package io.shardsmith.tests.random;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every random statement that compiles does what it does on one database. See docs/testing.md. */
class RandomQueryTest {
  private static final int SAMPLES_PER_SCHEMA = 500;
  private static final int SAMPLES = Integer.getInteger("random.samples", 250);
  private static final long SEED = Long.getLong("random.seed", 1);
  private static final Integer ONLY_SAMPLE = Integer.getInteger("random.sample");
  private static final String COLLATION = System.getProperty("random.collation");

  @OnEachEngine
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void answersAsOneDatabase(Engine engine, @TempDir Path directory) throws IOException {
    var tally = new Tally();
    int wanted = ONLY_SAMPLE == null ? SAMPLES : 1;
    for (long seed = SEED; tally.generated < wanted; seed++) {
      IntStream numbers =
          ONLY_SAMPLE == null
              ? IntStream.range(0, Math.min(SAMPLES_PER_SCHEMA, wanted - tally.generated))
              : IntStream.of(ONLY_SAMPLE);
      var round = new Round(seed, vendor(engine, seed), tally);
      round.run(round.samples(numbers), Files.createDirectory(directory.resolve("seed" + seed)));
      report(engine, tally);
    }

    assertThat(tally.failures)
        .withFailMessage(() ->
            tally.failures.size()
                + " fail. The shortest:\n\n"
                + String.join("\n", Tally.shortest(tally.failures, 3)))
        .isEmpty();
    if (ONLY_SAMPLE == null) {
      assertThat(tally.agreed).as("compiled").isGreaterThanOrEqualTo(tally.generated / 2);
      assertThat(tally.withRows).as("with rows").isGreaterThanOrEqualTo(tally.agreed * 2 / 3);
    }
  }

  /** Seeds take turns with the collations. H2 has one for a whole database, so keys need none. */
  private static Vendor vendor(Engine engine, long seed) {
    if (COLLATION != null) {
      return new Vendor(engine, Collation.valueOf(COLLATION));
    }
    return new Vendor(
        engine, engine != Engine.H2 && seed % 2 == 1 ? Collation.LINGUISTIC : Collation.BINARY);
  }

  private static void report(Engine engine, Tally tally) throws IOException {
    Path directory =
        Files.createDirectories(
            Path.of("target", "random", engine.name().toLowerCase(Locale.ROOT)));
    Files.writeString(directory.resolve("summary.txt"), tally.summary());
    Files.write(
        directory.resolve("failures.txt"), Tally.shortest(tally.failures, Integer.MAX_VALUE));
    Files.write(directory.resolve("invalid.txt"), Tally.shortest(tally.invalid, Integer.MAX_VALUE));
    List<Tally.Remark> unexpected =
        tally.refusals.stream()
            .filter(
                r -> r.sample().constructs().stream().noneMatch(c -> c.startsWith(Draft.NEAR_MISS)))
            .map(r -> new Tally.Remark(r.sample(), Program.method(r.sample()) + r.text() + "\n"))
            .toList();
    Files.write(directory.resolve("refused.txt"), Tally.shortest(unexpected, Integer.MAX_VALUE));
  }
}
