package io.shardsmith.tests.placement;

import static io.shardsmith.tests.placement.Simulation.equalWeights;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shardsmith.admin.Planner;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Planners;
import io.shardsmith.admin.plan.Scale;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What every planner must do, on evenly spread keys. */
class PlannersTest {
  static final List<Planner> PLANNERS =
      List.of("least-movement", "fixed-shards", "ring", "rendezvous", "jump").stream()
          .map(Planner::parse)
          .toList();

  @ParameterizedTest
  @FieldSource("PLANNERS")
  void onlyAJoiningNodeGainsAndOnlyALeavingOneLoses(Planner planner) {
    Simulation cluster = Simulation.of(planner, 7);
    Map<Integer, Double> weights = equalWeights(7);
    for (int node : List.of(8, -3, -8, 9, -1)) {
      weights.put(Math.abs(node), node > 0 ? 1.0 : 0.0);
      Simulation next = cluster.withWeights(weights);

      assertThat(next.changesSince(cluster))
          .map(change -> node > 0 ? change.owner().target() : -change.owner().source())
          .containsOnly(node);
      assertThat(next.shares().containsKey(Math.abs(node))).isEqualTo(node > 0);
      assertThat(RangeMap.covering(next.ranges())).isPresent();
      assertThat(next.withWeights(weights).changesSince(next)).isEmpty();
      cluster = next;
    }
  }

  @ParameterizedTest
  @FieldSource("PLANNERS")
  void sharesFollowTheWeights(Planner planner) {
    Map<Integer, Double> weights = Map.of(1, 1.0, 2, 0.5, 3, 2.5);
    Map<Integer, Double> shares = Simulation.of(planner, 3).withWeights(weights).shares();

    boolean byChance = planner.kind().compareTo(Planner.Kind.RING) >= 0;
    weights.forEach((node, weight) ->
        assertThat(shares.get(node)).isCloseTo(weight / 4, withinPercentage(byChance ? 15 : 1)));
  }

  @ParameterizedTest
  @FieldSource("PLANNERS")
  void pinsStayEvenOnANodeThatHasNoShare(Planner planner) {
    List<Range<Integer>> pins =
        List.of(
            new Range<>(Long.MIN_VALUE, Long.MIN_VALUE, 2),
            new Range<>(0, 255, 2),
            new Range<>(Long.MAX_VALUE, Long.MAX_VALUE, 1));

    List<Range<Integer>> planned =
        Planners.plan(
            planner,
            Range.overlay(Range.evenly(List.of(1, 2)), pins),
            pins,
            Map.of(1, 1.0, 2, 0.0, 3, 1.0),
            Scale.ofHashed(Census.EMPTY));

    assertThat(RangeMap.covering(planned)).isPresent();
    assertThat(planned).containsAll(pins).filteredOn(range -> range.owner() == 2).hasSize(2);
  }

  @ParameterizedTest
  @FieldSource("PLANNERS")
  void noCutPartsTheTokensOfAKeyThatMayBeSalted(Planner planner) {
    assertThat(Simulation.of(planner, 4).withWeights(equalWeights(7)).ranges())
        .allMatch(range -> range.first() % 256 == 0);
  }

  @Test
  void aClusterThatGrowsNodeByNodeStaysEvenOnFewRanges() {
    Simulation cluster = Simulation.of(Planner.LEAST_MOVEMENT, 4);
    for (int nodes = 5; nodes <= Integer.getInteger("grow.nodes", 120); nodes++) {
      Simulation next = cluster.withWeights(equalWeights(nodes));

      assertThat(next.movedSince(cluster)).as("at %d", nodes).isLessThan(1.02 / nodes);
      assertThat(next.skew(nodes)).isLessThan(1.0101);
      assertThat(next.ranges().size() - cluster.ranges().size()).isLessThanOrEqualTo(101);
      cluster = next;
    }
  }

  @Test
  void fixedShardsAreWholeAndEqualInNumber() {
    Simulation before = Simulation.of(Planner.parse("fixed-shards:480"), 32);
    Simulation after = before.withWeights(equalWeights(96));

    assertThat(before.shares().values()).hasSize(32).allMatch(it -> Math.round(it * 480e3) == 15e3);
    assertThat(after.shares().values()).hasSize(96).allMatch(it -> Math.round(it * 480e3) == 5e3);
    assertThat(after.movedSince(before)).isCloseTo(2.0 / 3, withinPercentage(0.001));
    assertThatThrownBy(() -> before.withWeights(equalWeights(481)))
        .hasMessageContaining("fewer parts than there are nodes");
  }

  @Test
  void theHashesStayAsTheyAre() {
    assertThat(List.of("ring:2", "rendezvous:12", "jump:12"))
        .map(name -> Simulation.of(Planner.parse(name), 3).ranges())
        .map(ranges -> ranges.stream().map(it -> (it.first() >> 56) + ":" + it.owner()).toList())
        .map(ranges -> String.join(" ", ranges))
        .containsExactly(
            "-128:2 -5:3 28:1 108:3 110:2",
            "-128:3 -86:1 -64:2 -43:1 -22:2 21:1 42:2 64:3 106:1",
            "-128:3 -86:1 -64:3 -43:2 -22:1 21:3 42:1 64:2 85:1");
  }

  @Test
  void aPlannerIsReadAsPeopleTypeIt() {
    assertThat(Planner.parse(" Fixed_Shards:32 ")).hasToString("fixed-shards:32");
    assertThat(PLANNERS).allMatch(planner -> Planner.parse(planner.toString()).equals(planner));
    assertThatThrownBy(() -> Planner.parse("mod")).hasMessageContaining("one of least-movement");
    assertThatThrownBy(() -> Planner.parse("ring:0")).hasMessageContaining("from 1 to 4096");
    assertThatThrownBy(() -> Planner.parse("least-movement:3")).hasMessageContaining("no number");
  }
}
