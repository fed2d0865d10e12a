package io.shardsmith.admin.plan;

import io.shardsmith.admin.Planner;
import io.shardsmith.runtime.placement.Range;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs a planner on one group. */
public final class Planners {
  private Planners() {}

  /**
   * The group's new ranges, in order. Each pin is one of them.
   *
   * @param weights of every node that the cluster has or had, at least one of them above 0
   */
  public static List<Range<Integer>> plan(
      Planner planner,
      List<Range<Integer>> current,
      List<Range<Integer>> pins,
      Map<Integer, Double> weights,
      Scale scale) {
    var sharing = new TreeMap<>(weights);
    sharing.values().removeIf(weight -> weight == 0);
    if (planner.kind() != Planner.Kind.RING
        && planner.kind() != Planner.Kind.LEAST_MOVEMENT
        && planner.parts() < sharing.size()) {
      throw new IllegalArgumentException(
          "the planner %s has fewer parts than there are nodes; rebalance with a larger number"
              .formatted(planner));
    }
    List<Range<Integer>> planned =
        switch (planner.kind()) {
          case LEAST_MOVEMENT ->
              LeastMovement.plan(
                  Range.overlay(current, pins), Set.copyOf(pins), new TreeMap<>(weights), scale);
          case FIXED_SHARDS -> FixedShards.plan(planner.parts(), current, sharing);
          case RING -> ConsistentHashes.ring(planner.parts(), sharing);
          case RENDEZVOUS -> ConsistentHashes.rendezvous(planner.parts(), sharing);
          case JUMP -> ConsistentHashes.jump(planner.parts(), new TreeMap<>(weights));
        };
    return Range.overlay(Ranges.joined(planned), pins);
  }
}
