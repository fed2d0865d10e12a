package io.shardsmith.admin.reshard;

import io.shardsmith.admin.Point;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.spi.schema.Group;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Drafts the salting of one key, which is to pin runs of its sub-keys to different nodes. */
final class Salting {
  private final Draft draft;
  private final String group;
  private final Range<?> tokens;

  Salting(Draft draft, Point key) {
    this.draft = draft;
    this.group = draft.group(key.table());
    Contents contents = draft.contentsOf(group);
    if (contents.group().filter(Group::isSaltable).isEmpty()) {
      throw new IllegalArgumentException(
          group + " is not @Saltable, so each of its keys has one node; pin gives a key its own");
    }
    this.tokens = contents.tokensOfKeyAt(draft.token(key));
  }

  void salt(List<String> named) {
    List<Integer> nodes = holdersFirst(named.isEmpty() ? nodesWithWeight() : numbersOf(named));
    if (nodes.size() < 2) {
      throw new IllegalArgumentException("salting needs two nodes or more");
    }
    long subKeys = tokens.last() - tokens.first() + 1;
    long count = Math.min(nodes.size(), subKeys);
    var pins = new ArrayList<Range<Integer>>();
    for (int i = 0; i < count; i++) {
      long first = tokens.first() + i * subKeys / count;
      pins.add(new Range<>(first, tokens.first() + (i + 1) * subKeys / count - 1, nodes.get(i)));
    }
    if (!draft.layout().pinsOf(group).containsAll(pins)) {
      draft.say("Salt token %d of %s over %d nodes.".formatted(tokens.first(), group, count));
      new Pins(draft, group).pin(pins);
    }
  }

  /** A key that is whole on one node is left as it is, even if it is pinned. */
  void unsalt() {
    if (holders().size() > 1) {
      draft.say("Unsalt token %d of %s.".formatted(tokens.first(), group));
      new Pins(draft, group).unpin(tokens.first(), tokens.last());
    }
  }

  /** In the order of what they hold of the key, so that few rows move. */
  private List<Integer> holdersFirst(List<Integer> nodes) {
    var ordered = new LinkedHashSet<>(holders());
    ordered.retainAll(nodes);
    ordered.addAll(nodes);
    return List.copyOf(ordered);
  }

  private List<Integer> holders() {
    return draft.layout().rangesOf(group).stream()
        .filter(range -> range.first() <= tokens.last() && range.last() >= tokens.first())
        .map(Range::owner)
        .distinct()
        .toList();
  }

  private List<Integer> nodesWithWeight() {
    return draft.layout().nodes().stream()
        .filter(node -> draft.settings.weightOf(node) > 0)
        .toList();
  }

  private List<Integer> numbersOf(List<String> named) {
    return named.stream().map(draft.layout()::node).toList();
  }
}
