package io.shardsmith.admin.reshard;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.Planner;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Nodes;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Planners;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.vendor.Vendor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Drafts the changes that give every node its share of every group. */
record Shares(Draft draft) {
  void addNode(Change.AddNode change, AdminCluster cluster) {
    Vendor vendor = cluster.vendor();
    if (Vendor.ofUrl(change.url()).filter(it -> it.dialect() == vendor.dialect()).isEmpty()) {
      throw new IllegalArgumentException(
          "the new node's URL must be for the same kind of database as the cluster's");
    }
    new Nodes(cluster).check(change.url());
    String address = vendor.addressOf(change.url());
    List<Member> members = draft.layout().members().all();
    // After a stop, the same command goes on with the member that it had made.
    Optional<Member> known =
        members.stream()
            .filter(it -> it.state() != Member.State.REMOVED && it.address().equals(address))
            .findFirst();
    int number = known.map(Member::number).orElse(members.getLast().number() + 1);
    if (known.filter(Member::isActive).isEmpty()) {
      draft.newcomer = Optional.of(new Draft.Newcomer(number, change));
      draft.say(
          "Add %s as %s: create the schema there, and copy the replicated tables."
              .formatted(address, Layout.nameOf(number)));
    }
    setWeight(number, change.weight());
    if (draft.newcomer.isEmpty() || change.weight() > 0) {
      even();
    }
  }

  void removeNode(Change.RemoveNode change) {
    int node = draft.layout().node(change.node());
    String name = Layout.nameOf(node);
    draft
        .settings
        .pins()
        .forEach((group, pins) -> {
          List<Range<Integer>> held = Ranges.ownedBy(node, pins);
          if (!held.isEmpty()) {
            throw new ClusterException(
                "%s has pinned keys, such as token %d of %s; pin them elsewhere or unpin them first"
                    .formatted(name, held.getFirst().first(), group));
          }
        });
    draft.settings = draft.settings.withLeaving(OptionalInt.of(node));
    draft.say("Remove " + name + " from the cluster, once it is empty.");
    even();
  }

  void rebalance(Change.Rebalance change) {
    Planner planner = change.planner();
    if (planner != null && !planner.equals(draft.settings.planner())) {
      draft.settings = draft.settings.withPlanner(planner);
      draft.say("Plan with " + planner + " from now on.");
    }
    var weights = new TreeMap<Integer, Double>();
    change
        .weights()
        .forEach((node, weight) -> {
          if (weights.put(draft.layout().node(node), weight) != null) {
            throw new IllegalArgumentException("one node is given two weights");
          }
        });
    weights.forEach(this::setWeight);
    even();
  }

  void setWeight(int node, double weight) {
    if (draft.settings.weightOf(node) != weight) {
      draft.settings = draft.settings.withWeight(node, weight);
      draft.say(
          "Give %s the weight %s."
              .formatted(
                  Layout.nameOf(node),
                  BigDecimal.valueOf(weight).stripTrailingZeros().toPlainString()));
    }
  }

  /** Plans each group on its own, so that the calls to each are spread too. */
  void even() {
    var weights = new TreeMap<Integer, Double>();
    draft.layout().members().all().forEach(member -> weights.put(member.number(), 0.0));
    draft.layout().nodes().forEach(node -> weights.put(node, draft.settings.weightOf(node)));
    draft.newcomer.ifPresent(it -> weights.put(it.number(), it.change().weight()));
    draft.settings.leaving().ifPresent(node -> weights.put(node, 0.0));
    if (weights.values().stream().allMatch(weight -> weight == 0)) {
      throw new IllegalArgumentException(
          "that would leave no node with a weight above 0 to hold the rows");
    }
    draft.layout().ranges().keySet().forEach(group -> even(group, weights));
  }

  private void even(String group, Map<Integer, Double> weights) {
    List<Range<Integer>> before = draft.layout().rangesOf(group);
    Census census = draft.measure(group, before);
    Contents contents = draft.contentsOf(group);
    List<Range<Integer>> after =
        Planners.plan(
            contents.ranged().isPresent() ? Planner.LEAST_MOVEMENT : draft.settings.planner(),
            before,
            draft.settings.pinsOf(group),
            weights,
            contents.scaleOf(census));
    if (!Ranges.changes(before, after).isEmpty()) {
      draft.redraw(group, after, census);
    }
    var shown = new ArrayList<>(draft.layout().nodes());
    draft.newcomer.ifPresent(it -> shown.add(it.number()));
    for (int node : shown) {
      draft.count(
          node,
          census.sizeOf(Ranges.ownedBy(node, before)),
          census.sizeOf(Ranges.ownedBy(node, after)));
    }
  }
}
