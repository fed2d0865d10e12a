package io.shardsmith.tests.random;

import io.shardsmith.runtime.placement.Range;
import io.shardsmith.tests.Oracle;
import java.util.List;
import java.util.stream.IntStream;

/** A map of a saltable group that has each quarter of a key on another node. */
final class SaltedKeys {
  private final List<Oracle> nodes;
  private final String group;
  private final List<Range<Integer>> ranges;

  /** Finds the keys by the rows that these tables have now. The first table is the root. */
  SaltedKeys(List<Oracle> nodes, List<Table> tables) {
    this.nodes = nodes;
    this.group = tables.getFirst().name();
    List<Range<Integer>> quarters =
        tables.stream()
            .map(table -> "select shardsmith_token from " + table.name())
            .flatMap(
                select -> nodes.stream().flatMap(node -> node.list(Long.class, select).stream()))
            .map(token -> token >> 6)
            .distinct()
            .sorted()
            .map(it -> new Range<>(it << 6, (it << 6) + 63, 1 + Math.floorMod(it, nodes.size())))
            .toList();
    this.ranges =
        Range.overlay(
            Range.evenly(IntStream.rangeClosed(1, nodes.size()).boxed().toList()), quarters);
  }

  /** The group must be empty, since this moves no row. */
  void store() {
    for (Oracle node : nodes) {
      node.update("delete from shardsmith_range where group_name = ?", group);
      for (Range<Integer> range : ranges) {
        node.update(
            "insert into shardsmith_range values (?, ?, ?, ?)",
            group,
            range.first(),
            range.last(),
            range.owner());
      }
    }
  }
}
