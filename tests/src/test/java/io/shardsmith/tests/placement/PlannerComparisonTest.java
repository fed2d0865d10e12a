package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Planner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Works out the tables of the resharding guide, which must have exactly these lines. */
class PlannerComparisonTest {
  private static final List<Integer> SIZES = List.of(4, 10, 32, 100, 999);
  private static final int KEYS = 10_000_000;

  /** What adding one node does. */
  private record Growth(double moved, double skew, int ranges) {}

  @Test
  void theGuideHasTheFiguresOfEachPlanner() throws IOException {
    var lines = new ArrayList<String>();
    for (Planner planner : PlannersTest.PLANNERS) {
      lines.addAll(rows("`" + planner + "`", nodes -> grow(planner, nodes)));
    }
    lines.addAll(rows("hash mod N", PlannerComparisonTest::growModulo));

    assertThat(Files.readAllLines(Path.of("../docs/resharding.md")))
        .withFailMessage(() -> "The guide should have:\n" + String.join("\n", lines))
        .containsAll(lines);
  }

  private static Growth grow(Planner planner, int nodes) {
    if (planner.kind() == Planner.Kind.FIXED_SHARDS && planner.parts() <= nodes) {
      return new Growth(Double.NaN, Double.NaN, 0);
    }
    Simulation before = Simulation.of(planner, nodes);
    Simulation after = before.withWeights(Simulation.equalWeights(nodes + 1));
    return new Growth(after.movedSince(before), after.skew(nodes + 1), after.ranges().size());
  }

  /** It has no ranges to add up, so it is tried on random tokens. */
  private static Growth growModulo(int nodes) {
    var random = new SplittableRandom(1);
    int[] keys = new int[nodes + 1];
    int moved = 0;
    for (int i = 0; i < KEYS; i++) {
      long token = random.nextLong();
      int node = Math.floorMod(token, nodes + 1);
      keys[node]++;
      moved += node == Math.floorMod(token, nodes) ? 0 : 1;
    }
    double fullest = IntStream.of(keys).max().orElseThrow();
    return new Growth((double) moved / KEYS, fullest * keys.length / KEYS, 0);
  }

  private static List<String> rows(String name, IntFunction<Growth> grow) {
    List<Growth> growths = SIZES.stream().map(grow::apply).toList();
    return List.of(
        row(name, growths.stream().map(it -> cell("%.2f%%", 100 * it.moved()))),
        row(
            name,
            Stream.concat(
                growths.stream().map(it -> cell("%.2f", it.skew())),
                Stream.of(growths.getFirst(), growths.getLast())
                    .map(it -> cell("%,.0f", it.ranges() == 0 ? Double.NaN : it.ranges())))));
  }

  private static String row(String name, Stream<String> cells) {
    return "| " + name + " | " + String.join(" | ", cells.toList()) + " |";
  }

  private static String cell(String format, double value) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, value);
  }
}
