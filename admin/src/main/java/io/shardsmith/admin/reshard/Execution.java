package io.shardsmith.admin.reshard;

import static java.util.Objects.requireNonNull;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.admin.move.Nodes;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.EpochChange;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.placement.Range;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Carries out a draft, in an order that is safe to stop at any point. The caller has the turn. */
record Execution(AdminCluster cluster) {
  void run(Draft draft, Throttle throttle) {
    if (draft.plan().isEmpty() && draft.settings.equals(draft.layout().settings())) {
      return;
    }
    draft.newcomer.ifPresent(this::join);
    if (!draft.moves.isEmpty()) {
      SettingsStore.store(cluster.nodes(), withOldPins(draft));
      new Mover(cluster).run(draft.moves, throttle);
    }
    SettingsStore.store(cluster.nodes(), draft.settings);
    Layout moved = Layout.read(cluster).requireOneOwnerEach();
    draft.redrawn.forEach((group, ranges) -> redraw(moved, group, ranges));
    retireLeaving(moved);
  }

  /** Returns whether there was anything to do. */
  boolean resume(Throttle throttle) {
    cluster.refresh();
    var mover = new Mover(cluster);
    boolean unfinished = !mover.pending().isEmpty();
    mover.resume(throttle);
    Layout layout = Layout.read(cluster);
    if (!unfinished && !layout.stillJoining().isEmpty()) {
      throw new ClusterException(
          Layout.nameOf(layout.stillJoining().getFirst())
              + " has not finished joining; run add-node with its URL again, or pass --abort");
    }
    return retireLeaving(layout) || unfinished;
  }

  /** Returns whether there was anything to do. */
  boolean abort() {
    cluster.refresh();
    var mover = new Mover(cluster);
    boolean unfinished = !mover.pending().isEmpty();
    mover.abort();
    Layout layout = Layout.read(cluster);
    layout.stillJoining().forEach(new Nodes(cluster)::retire);
    SettingsStore.store(cluster.nodes(), layout.settings().withLeaving(OptionalInt.empty()));
    return unfinished
        || !layout.stillJoining().isEmpty()
        || layout.settings().leaving().isPresent();
  }

  private void join(Draft.Newcomer newcomer) {
    int number = new Nodes(cluster).join(newcomer.change().url(), newcomer.change().directUrl());
    if (number != newcomer.number()) {
      throw new ClusterException(
          "that database is %s, under another address; run rebalance to give it its share"
              .formatted(Layout.nameOf(number)));
    }
    cluster.refresh();
  }

  /** Of a key's old pin and its new one, the one whose node owns the key is in force. */
  private static Settings withOldPins(Draft draft) {
    Settings both = draft.settings;
    for (String group : draft.layout().settings().pins().keySet()) {
      Stream<Range<Integer>> pins =
          Stream.concat(draft.layout().pinsOf(group).stream(), both.pinsOf(group).stream());
      both = both.withPins(group, pins.distinct().toList());
    }
    return both;
  }

  /** Changes where ranges end, and never who owns a token: only a move may do that. */
  private void redraw(Layout layout, String group, List<Range<Integer>> wanted) {
    List<Range<Integer>> stored = requireNonNull(layout.ranges().get(group));
    if (!Ranges.changes(stored, wanted).isEmpty()) {
      throw new ClusterException("the moves have not left " + group + " as planned; plan again");
    }
    Set<Range<Integer>> drawn = Set.copyOf(stored);
    List<Range<Integer>> missing = wanted.stream().filter(it -> !drawn.contains(it)).toList();
    if (missing.isEmpty()) {
      return;
    }
    Parallel.forEach(
        cluster.nodes(),
        node ->
            node.use(session -> {
              session.begin();
              MapStore.raiseEpoch(session, EpochChange.NOTICE);
              MapStore.assign(session, group, missing);
              session.commit();
            }));
  }

  private boolean retireLeaving(Layout layout) {
    if (layout.settings().leaving().isEmpty()) {
      return false;
    }
    int node = layout.settings().leaving().getAsInt();
    if (layout.ownsAny(node)) {
      throw new ClusterException(Layout.nameOf(node) + " is not empty; run remove-node again");
    }
    new Nodes(cluster).retire(node);
    cluster.refresh();
    SettingsStore.store(
        cluster.nodes(), layout.settings().withWeight(node, 1).withLeaving(OptionalInt.empty()));
    return true;
  }
}
