package io.shardsmith.admin.plan;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Equal logical shards, which are never cut. As few as possible move to even their numbers. */
final class FixedShards {
  private FixedShards() {}

  private record Holder(int node, double weight, Deque<Range<Integer>> shards) {
    /** Counting half a shard either way gives each node the whole number nearest to its share. */
    double fullness(double more) {
      return (shards.size() + more) / weight;
    }
  }

  /** Every weight is above 0. */
  static List<Range<Integer>> plan(
      int count, List<Range<Integer>> current, SortedMap<Integer, Double> weights) {
    var byNode = new TreeMap<Integer, Holder>();
    weights.forEach(
        (node, weight) -> byNode.put(node, new Holder(node, weight, new ArrayDeque<>())));
    RangeMap<Integer> owners = RangeMap.covering(current).orElseThrow();
    var homeless = new ArrayDeque<Range<Integer>>();
    for (Range<Integer> shard : Ranges.slots(count, _ -> 0)) {
      int owner = owners.ownerOf(shard.first() / 2 + shard.last() / 2);
      (byNode.containsKey(owner) ? requireNonNull(byNode.get(owner)).shards() : homeless)
          .add(shard);
    }
    List<Holder> holders = List.copyOf(byNode.values());
    while (true) {
      Holder receiver = Collections.min(holders, Comparator.comparingDouble(it -> it.fullness(.5)));
      Holder donor = Collections.max(holders, Comparator.comparingDouble(it -> it.fullness(-.5)));
      if (!homeless.isEmpty()) {
        receiver.shards().add(homeless.pop());
      } else if (donor.fullness(-.5) > receiver.fullness(.5)) {
        receiver.shards().add(donor.shards().removeLast());
      } else {
        return holders.stream()
            .flatMap(holder -> holder.shards().stream().map(it -> it.ownedBy(holder.node())))
            .toList();
      }
    }
  }
}
