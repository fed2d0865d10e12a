package io.shardsmith.tests.placement;

import static java.util.stream.Collectors.toMap;

import io.shardsmith.admin.Planner;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Planners;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.admin.plan.Scale;
import io.shardsmith.runtime.placement.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A map over evenly spread keys, so that a node's part of the tokens is its part of the rows. */
record Simulation(Planner planner, List<Range<Integer>> ranges) {
  /** A new cluster after its first rebalance. */
  static Simulation of(Planner planner, int nodes) {
    return new Simulation(planner, Range.evenly(numbers(nodes))).withWeights(equalWeights(nodes));
  }

  static List<Integer> numbers(int nodes) {
    return IntStream.rangeClosed(1, nodes).boxed().toList();
  }

  static Map<Integer, Double> equalWeights(int nodes) {
    return new HashMap<>(numbers(nodes).stream().collect(toMap(node -> node, _ -> 1.0)));
  }

  Simulation withWeights(Map<Integer, Double> weights) {
    return new Simulation(
        planner, Planners.plan(planner, ranges, List.of(), weights, Scale.ofHashed(Census.EMPTY)));
  }

  List<Range<Ranges.Passage>> changesSince(Simulation before) {
    return Ranges.changes(before.ranges, ranges);
  }

  double movedSince(Simulation before) {
    return changesSince(before).stream().mapToDouble(Simulation::share).sum();
  }

  Map<Integer, Double> shares() {
    return ranges.stream().collect(toMap(Range::owner, Simulation::share, Double::sum));
  }

  /** The fullest node's part over the mean. */
  double skew(int nodes) {
    return nodes * shares().values().stream().mapToDouble(it -> it).max().orElseThrow();
  }

  private static double share(Range<?> range) {
    return ((double) range.last() - (double) range.first() + 1) / 0x1p64;
  }
}
