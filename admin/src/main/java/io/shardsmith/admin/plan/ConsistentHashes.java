package io.shardsmith.admin.plan;

import com.dynatrace.hash4j.consistent.ConsistentBucketHasher;
import com.dynatrace.hash4j.consistent.ConsistentHashing;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.dynatrace.hash4j.random.PseudoRandomGeneratorProvider;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Maps that follow from the nodes' numbers and weights alone. A change to a hash here would move
 * most rows at the next rebalance.
 */
final class ConsistentHashes {
  private static final Hasher64 HASH = Hashing.xxh3_64();
  private static final int MOST_VIRTUAL_NODES = 500_000;

  private ConsistentHashes() {}

  /** Each virtual node owns the tokens up to its own place on the ring. No weight is 0. */
  static List<Range<Integer>> ring(int virtualNodes, SortedMap<Integer, Double> weights) {
    if (weights.values().stream().mapToDouble(it -> it * virtualNodes).sum() > MOST_VIRTUAL_NODES) {
      throw new IllegalArgumentException(
          "the ring would have more than %d virtual nodes; lower their number, or the weights"
              .formatted(MOST_VIRTUAL_NODES));
    }
    var places = new TreeMap<Long, Integer>();
    weights.forEach((node, weight) -> {
      for (int i = 0; i < Math.max(1, Math.round(weight * virtualNodes)); i++) {
        places.putIfAbsent(HASH.hashLongLongToLong(node, i) | (Scale.HASHED_GRAIN - 1), node);
      }
    });
    places.putIfAbsent(Long.MAX_VALUE, places.get(places.firstKey()));
    var ranges = new ArrayList<Range<Integer>>();
    long first = Long.MIN_VALUE;
    for (Map.Entry<Long, Integer> place : places.entrySet()) {
      ranges.add(new Range<>(first, place.getKey(), place.getValue()));
      first = place.getKey() + 1;
    }
    return ranges;
  }

  /** Each slot goes to the node with the highest weighted score for it. No weight is 0. */
  static List<Range<Integer>> rendezvous(int slots, SortedMap<Integer, Double> weights) {
    return Ranges.slots(
        slots,
        slot -> {
          int winner = 0;
          double highest = -1;
          for (Map.Entry<Integer, Double> node : weights.entrySet()) {
            double draw = fraction(HASH.hashLongLongToLong(slot, node.getKey()));
            double score = -node.getValue() / StrictMath.log(draw);
            if (score > highest) {
              highest = score;
              winner = node.getKey();
            }
          }
          return winner;
        });
  }

  /**
   * Jump hashing numbers its buckets without gaps and knows no weights. So a slot that lands on a
   * node which has left draws again, and one that lands on a lighter node sometimes does.
   */
  static List<Range<Integer>> jump(int slots, SortedMap<Integer, Double> weights) {
    ConsistentBucketHasher jump =
        ConsistentHashing.jumpHash(PseudoRandomGeneratorProvider.splitMix64_V1());
    double heaviest = Collections.max(weights.values());
    return Ranges.slots(
        slots,
        slot -> {
          for (int attempt = 0; ; attempt++) {
            long hash = HASH.hashLongLongToLong(slot, attempt);
            int node = jump.getBucket(hash, weights.lastKey()) + 1;
            if (fraction(HASH.hashLongToLong(hash)) * heaviest < weights.getOrDefault(node, 0.0)) {
              return node;
            }
          }
        });
  }

  /** From 0 up to, but not including, 1. */
  private static double fraction(long hash) {
    return (double) (hash >>> 11) * 0x1p-53;
  }
}
