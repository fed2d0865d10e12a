package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.dialect.TokenSet;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses moves that could not be finished, before anything is changed. */
final class Preflight {
  private Preflight() {}

  static void check(AdminCluster cluster, List<Move> moves) {
    StoredModel model = cluster.readModel();
    requireOwned(cluster, moves);
    var checked = new HashMap<String, Cargo>();
    for (Move move : moves) {
      List<Cargo> both =
          Stream.of(move.source(), move.target())
              .map(number ->
                  checked.computeIfAbsent(
                      number + " " + move.group(),
                      _ -> inspect(Site.nodeOf(cluster, number), model, move)))
              .toList();
      Optional<String> differing = both.getFirst().findDifference(both.getLast());
      if (differing.isPresent()) {
        throw new ClusterException(
            "cannot move %s: table %s is not the same on both".formatted(move, differing.get()));
      }
    }
  }

  private static Cargo inspect(Node node, StoredModel model, Move move) {
    return node.run(session -> {
      Cargo cargo = Cargo.read(session, model, move.group());
      Optional<String> obstacle = cargo.findObstacleOn(session);
      if (obstacle.isPresent()) {
        throw new ClusterException(
            "cannot move %s: on %s, %s".formatted(move, node.name(), obstacle.get()));
      }
      return cargo;
    });
  }

  /** Each source must own its ranges once the moves before it are done. */
  private static void requireOwned(AdminCluster cluster, List<Move> moves) {
    Map<String, List<Range<Integer>>> map = ownRanges(cluster);
    for (Move move : moves) {
      List<Range<Integer>> ranges = map.get(move.group());
      if (ranges == null) {
        throw new IllegalArgumentException("the cluster has no group " + move.group());
      }
      TokenSet own =
          TokenSet.of(ranges.stream().filter(it -> it.owner() == move.source()).toList());
      if (!own.includes(TokenSet.of(move.ranges()))) {
        throw new ClusterException(
            "cannot move %s: the source does not own all of those tokens".formatted(move));
      }
      map.put(move.group(), Range.overlay(ranges, move.ranges()));
    }
  }

  /** The map by group, from what each node says of itself. */
  static Map<String, List<Range<Integer>>> ownRanges(AdminCluster cluster) {
    var map = new HashMap<String, List<Range<Integer>>>();
    for (Node node : cluster.nodes()) {
      node.run(MapStore::report)
          .ranges()
          .forEach((group, ranges) ->
              ranges.stream()
                  .filter(range -> range.owner() == node.number())
                  .forEach(map.computeIfAbsent(group, _ -> new ArrayList<>())::add));
    }
    return map;
  }
}
