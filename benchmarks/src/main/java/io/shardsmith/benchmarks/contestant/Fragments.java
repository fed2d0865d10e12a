package io.shardsmith.benchmarks.contestant;

import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Move;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.stream.IntStream;

/** Cuts the map up by real moves, which leave their guards on every node. */
final class Fragments {
  private static final String GROUP = "customer";

  private Fragments() {}

  /**
   * Each node passes every other piece of its range to the next. Half of those pieces are one
   * token, as a pin is.
   */
  static void cut(ClusterConfig config, int nodes, int ranges) {
    var moves = new ArrayList<Move>();
    int gifts = Math.max(1, ranges / nodes / 2);
    for (Range<Integer> own : Range.evenly(IntStream.rangeClosed(1, nodes).boxed().toList())) {
      long width = Long.divideUnsigned(own.last() - own.first(), 2L * gifts);
      var given = new ArrayList<Range<Integer>>();
      for (int i = 0; i < gifts; i++) {
        long first = own.first() + (2L * i + 1) * width;
        given.add(new Range<>(first, i % 2 == 0 ? first + width - 2 : first, 0));
      }
      moves.add(new Move(GROUP, own.owner(), own.owner() % nodes + 1, given));
    }
    try (var cluster = new AdminCluster(config, Progress.NONE);
        var _ = cluster.takeTurn()) {
      new Mover(cluster).run(moves, Throttle.NONE);
    }
  }
}
