package io.shardsmith.admin.reshard;

import io.shardsmith.admin.PlacementStatus;
import io.shardsmith.admin.PlacementStatus.KeyRange;
import io.shardsmith.admin.PlacementStatus.Pin;
import io.shardsmith.admin.PlacementStatus.Share;
import io.shardsmith.admin.PlacementStatus.UnfinishedMove;
import io.shardsmith.admin.Status.NodeStatus;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@link PlacementStatus}. */
public final class PlacementReader {
  private PlacementReader() {}

  public static PlacementStatus read(
      AdminCluster cluster, StoredModel model, List<NodeStatus> nodes) {
    Layout layout = Layout.read(cluster);
    var keyRanges = new ArrayList<KeyRange>();
    var pins = new ArrayList<Pin>();
    for (String group : layout.ranges().keySet()) {
      Contents contents = Contents.of(model, group);
      if (contents.ranged().isPresent()) {
        layout.rangesOf(group).forEach(range -> keyRanges.add(keyRange(group, contents, range)));
      }
      for (Range<Integer> pin : layout.pinsOf(group)) {
        pins.add(new Pin(group, pin.first(), pin.last(), Layout.nameOf(pin.owner())));
      }
    }
    List<UnfinishedMove> unfinished =
        new Mover(cluster)
            .pending().stream()
                .map(it ->
                    new UnfinishedMove(
                        it.group(), Layout.nameOf(it.source()), Layout.nameOf(it.target())))
                .toList();
    return new PlacementStatus(
        layout.settings().planner().toString(),
        shares(layout, nodes),
        keyRanges,
        pins,
        unfinished,
        layout.stillJoining().stream().map(Layout::nameOf).toList());
  }

  private static KeyRange keyRange(String group, Contents contents, Range<Integer> range) {
    String from =
        range.first() == Long.MIN_VALUE
            ? null
            : contents.keyAt(range.first()).orElse("token " + range.first());
    return new KeyRange(group, from, Layout.nameOf(range.owner()));
  }

  private static List<Share> shares(Layout layout, List<NodeStatus> nodes) {
    double rows = 0;
    double weights = 0;
    for (NodeStatus node : nodes) {
      double weight = weightOf(layout, node);
      rows += weight == 0 ? 0 : (double) node.size().rows();
      weights += weight;
    }
    var shares = new ArrayList<Share>();
    for (NodeStatus node : nodes) {
      double weight = weightOf(layout, node);
      double skew = rows == 0 ? 1 : (double) node.size().rows() / (rows * weight / weights);
      shares.add(new Share(node.name(), weight, weight == 0 ? null : skew));
    }
    return shares;
  }

  private static double weightOf(Layout layout, NodeStatus node) {
    return layout.members().all().stream()
        .filter(member -> member.name().equals(node.name()))
        .mapToDouble(member -> layout.settings().weightOf(member.number()))
        .sum();
  }
}
