package io.shardsmith.admin.tenant;

import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import java.util.List;

/** Adds up what several nodes count. */
final class Counts {
  private Counts() {}

  static long onAll(List<Node> nodes, BoundSql count) {
    return Parallel.map(
            nodes, node -> node.run(session -> session.list(count, row -> row.getLong(1))))
        .stream()
        .mapToLong(List::getFirst)
        .sum();
  }
}
