package io.shardsmith.tests.placement;

import static io.shardsmith.tests.placement.Simulation.equalWeights;
import static io.shardsmith.tests.placement.Simulation.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Planner;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Census.Count;
import io.shardsmith.admin.plan.Planners;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.admin.plan.Scale;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The default planner, on rows that are not spread evenly. */
class MeasuredPlanTest {
  private static final Range<Integer> ALL = new Range<>(Long.MIN_VALUE, Long.MAX_VALUE, 1);
  private static final List<Double> WEIGHTS = List.of(0.0, 0.01, 1.0, 1.0, 2.5, 100.0);

  @Test
  void keysInOneCornerAreSpreadInOneRangeEach() {
    List<Count> keys = LongStream.range(0, 10_000).mapToObj(key -> key(key, 1)).toList();

    List<Range<Integer>> after = plan(keys, List.of(ALL), List.of(), equalWeights(4));

    assertThat(after).hasSize(4);
    assertThat(numbers(4)).allMatch(node -> rowsOn(node, after, keys) == 2_500);
  }

  @Test
  void aKeyLargerThanAShareKeepsItsNodeAndTheOthersEvenOut() {
    var keys = new ArrayList<>(LongStream.range(0, 9_000).mapToObj(key -> key(key, 1)).toList());
    keys.set(4_000, key(4_000, 20_000));

    List<Range<Integer>> after = plan(keys, List.of(ALL), List.of(), equalWeights(4));

    assertThat(rowsOn(1, after, keys)).isEqualTo(20_000);
    assertThat(List.of(2, 3, 4))
        .allSatisfy(node -> assertThat(rowsOn(node, after, keys)).isBetween(2_970L, 3_030L));
  }

  @Test
  void twoLargeKeysArePartedEvenIfNeitherFits() {
    List<Count> keys = List.of(key(1, 1_200), key(2, 1_100), key(3, 10));

    List<Range<Integer>> after = plan(keys, List.of(ALL), List.of(), equalWeights(3));

    assertThat(numbers(3))
        .map(node -> rowsOn(node, after, keys))
        .containsExactlyInAnyOrder(1_200L, 1_100L, 10L);
  }

  @Test
  void aPinnedKeyCountsTowardsItsNodesShare() {
    var keys = new ArrayList<>(LongStream.range(0, 1_000).mapToObj(key -> key(key, 1)).toList());
    keys.add(key(-5, 600));
    List<Range<Integer>> pins = List.of(new Range<>(-5, -5, 2));

    List<Range<Integer>> after =
        plan(keys, Range.overlay(List.of(ALL), pins), pins, equalWeights(2));

    assertThat(List.of(rowsOn(1, after, keys), rowsOn(2, after, keys))).containsOnly(800L);
  }

  @Test
  void theMedianHalvesTheBytesAndNeedsTwoKeys() {
    assertThat(scale(List.of(key(1, 1), key(5, 1), key(9, 3))).median(ALL).orElseThrow())
        .isBetween(6L, 9L);
    assertThat(scale(List.of(key(Long.MIN_VALUE, 9), key(Long.MAX_VALUE, 1))).median(ALL))
        .isPresent();
    assertThat(scale(List.of(key(7, 100))).median(ALL)).isEmpty();
    assertThat(scale(List.of()).median(ALL)).isEmpty();
  }

  @Test
  void anyMapIsEvenedAsFarAsItsLargestKeyAllows() {
    for (int seed = 0; seed < Integer.getInteger("plans", 300); seed++) {
      var random = new Random(seed);
      List<Count> keys = randomKeys(random);
      int nodes = 2 + random.nextInt(9);
      Map<Integer, Double> weights = equalWeights(nodes);
      weights.put(2 + random.nextInt(nodes - 1), random.nextBoolean() ? 0.0 : 1.0);
      List<Range<Integer>> before = List.of(ALL);
      for (int i = random.nextInt(12); i > 0 && !keys.isEmpty(); i--) {
        long from = keys.get(random.nextInt(keys.size())).token();
        var upper = new Range<>(from, Long.MAX_VALUE, 1 + random.nextInt(nodes));
        before = Range.overlay(before, List.of(upper));
      }

      List<Range<Integer>> after = plan(keys, before, List.of(), weights);

      assertThat(RangeMap.covering(after)).as("seed %d", seed).isPresent();
      assertThat(after).as("seed %d", seed).noneMatch(range -> weights.get(range.owner()) == 0);
      var sizes =
          numbers(nodes).stream()
              .filter(node -> weights.get(node) > 0)
              .mapToLong(node -> rowsOn(node, after, keys))
              .summaryStatistics();
      long largest = keys.stream().mapToLong(Count::rows).max().orElse(0);
      assertThat((double) sizes.getMax() - sizes.getMin())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(largest + 0.02 * sizes.getAverage());
      assertThat(Ranges.changes(after, plan(keys, after, List.of(), weights)))
          .as("a second plan, with seed %d", seed)
          .isEmpty();
    }
  }

  @Test
  void anyWeightsAndPinsGiveAWholeMapThatASecondPlanLeavesAlone() {
    for (int seed = 0; seed < Integer.getInteger("plans", 300); seed++) {
      var random = new Random(seed);
      List<Count> keys = randomKeys(random);
      int nodes = 2 + random.nextInt(9);
      Map<Integer, Double> weights = equalWeights(nodes);
      weights.replaceAll((node, _) -> node == 1 ? 1 : WEIGHTS.get(random.nextInt(WEIGHTS.size())));
      List<Range<Integer>> pins =
          keys.stream()
              .limit(random.nextInt(5))
              .map(key -> new Range<>(key.token(), key.token(), 1 + random.nextInt(nodes)))
              .toList();
      Scale scale = random.nextBoolean() ? scale(keys) : Scale.ofHashed(new Census(keys));
      List<Range<Integer>> before = Range.overlay(Range.evenly(numbers(nodes)), pins);

      List<Range<Integer>> after =
          Planners.plan(Planner.LEAST_MOVEMENT, before, pins, weights, scale);

      assertThat(RangeMap.covering(after)).as("seed %d", seed).isPresent();
      assertThat(after)
          .as("seed %d", seed)
          .containsAll(pins)
          .allMatch(range -> weights.get(range.owner()) > 0 || pins.contains(range));
      assertThat(
              Ranges.changes(
                  after, Planners.plan(Planner.LEAST_MOVEMENT, after, pins, weights, scale)))
          .as("a second plan, with seed %d", seed)
          .isEmpty();
    }
  }

  /** Few or many, close together or far apart, alike or with a few giants, and at the very ends. */
  private static List<Count> randomKeys(Random random) {
    int shift = random.nextInt(54);
    double tail = random.nextDouble(1.2);
    return LongStream.concat(
            random.longs(random.nextInt(1 << random.nextInt(12))).map(token -> token >> shift),
            LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE).limit(random.nextInt(3)))
        .distinct()
        .mapToObj(token -> key(token, Math.round(Math.pow(1 - random.nextDouble(), -tail))))
        .toList();
  }

  private static Count key(long token, long rows) {
    return new Count(token, rows, 100 * rows, 1);
  }

  private static Scale scale(List<Count> keys) {
    return Scale.ofRanged(new Census(keys));
  }

  private static List<Range<Integer>> plan(
      List<Count> keys,
      List<Range<Integer>> before,
      List<Range<Integer>> pins,
      Map<Integer, Double> weights) {
    return Planners.plan(Planner.LEAST_MOVEMENT, before, pins, weights, scale(keys));
  }

  private static long rowsOn(int node, List<Range<Integer>> ranges, List<Count> keys) {
    RangeMap<Integer> map = RangeMap.covering(ranges).orElseThrow();
    return keys.stream()
        .filter(key -> map.ownerOf(key.token()) == node)
        .mapToLong(Count::rows)
        .sum();
  }
}
