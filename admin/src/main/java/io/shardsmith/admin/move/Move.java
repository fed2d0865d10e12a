package io.shardsmith.admin.move;

import io.shardsmith.runtime.placement.Range;
import java.util.Comparator;
import java.util.List;

/**
 * Some of one group's tokens, to go from one node to another.
 *
 * @param ranges in order, each with the target as its owner
 */
public record Move(String group, int source, int target, List<Range<Integer>> ranges) {
  public Move {
    if (source == target || ranges.isEmpty()) {
      throw new IllegalArgumentException("a move needs two different nodes, and a range");
    }
    ranges =
        ranges.stream()
            .map(range -> range.ownedBy(target))
            .sorted(Comparator.comparingLong(Range::first))
            .toList();
    for (int i = 0; i < ranges.size(); i++) {
      Range<Integer> range = ranges.get(i);
      if (range.first() > range.last() || (i > 0 && range.first() <= ranges.get(i - 1).last())) {
        throw new IllegalArgumentException("a move's ranges must not be empty or overlap");
      }
    }
  }

  @Override
  public String toString() {
    return "%s from node-%d to node-%d".formatted(group, source, target);
  }
}
