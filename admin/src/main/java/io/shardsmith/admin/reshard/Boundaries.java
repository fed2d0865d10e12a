package io.shardsmith.admin.reshard;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.plan.Census;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.admin.plan.Scale;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.placement.Range;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drafts splits and merges in one group. */
record Boundaries(Draft draft, String group) {
  void split(Change.Split change) {
    long token = draft.contentsOf(group).tokensOfKeyAt(draft.token(change.at())).first();
    draft.redraw(group, splitAt(token, change.to()));
  }

  void splitAtMedian(Change.SplitAtMedian change) {
    int node = draft.layout().node(change.node());
    if (!halve(node, change.to())) {
      throw new ClusterException(
          "%s has no range of %s with two keys to split between"
              .formatted(Layout.nameOf(node), group));
    }
  }

  /** Returns false if the node's largest range has no median. */
  boolean halve(int node, @Nullable String to) {
    Set<Range<Integer>> pins = Set.copyOf(draft.layout().pinsOf(group));
    List<Range<Integer>> owned =
        Ranges.ownedBy(node, ranges()).stream().filter(range -> !pins.contains(range)).toList();
    Census census = draft.measure(group, owned);
    Scale scale = draft.contentsOf(group).scaleOf(census);
    Optional<Long> median =
        owned.stream().max(Comparator.comparingDouble(scale::weigh)).flatMap(scale::median);
    median.ifPresent(token -> draft.redraw(group, splitAt(token, to), census));
    return median.isPresent();
  }

  void merge(Change.Merge change) {
    Range<Integer> upper = unpinnedRangeAt(draft.token(change.at()));
    if (upper.first() == Long.MIN_VALUE) {
      throw new IllegalArgumentException(
          "that is the first range of " + group + "; name a key in the range after it");
    }
    Range<Integer> lower = unpinnedRangeAt(upper.first() - 1);
    draft.say("Merge the ranges of %s that meet at %s.".formatted(group, describe(upper.first())));
    var merged = new Range<>(lower.first(), upper.last(), lower.owner());
    draft.redraw(group, Range.overlay(ranges(), List.of(merged)));
  }

  void mergeAll() {
    List<Range<Integer>> after =
        Range.overlay(Ranges.joined(ranges()), draft.layout().pinsOf(group));
    if (after.size() < ranges().size()) {
      draft.say(
          "Merge the " + ranges().size() + " ranges of " + group + " into " + after.size() + ".");
      draft.redraw(group, after);
    }
  }

  private List<Range<Integer>> splitAt(long token, @Nullable String to) {
    Range<Integer> whole = unpinnedRangeAt(token);
    if (token > whole.first()) {
      draft.say(
          "Split %s on %s at %s.".formatted(group, Layout.nameOf(whole.owner()), describe(token)));
    }
    int owner = to == null ? whole.owner() : draft.layout().node(to);
    return Range.overlay(ranges(), List.of(new Range<>(token, whole.last(), owner)));
  }

  private Range<Integer> unpinnedRangeAt(long token) {
    Range<Integer> range =
        ranges().stream().filter(it -> it.contains(token)).findFirst().orElseThrow();
    if (draft.layout().pinsOf(group).contains(range)) {
      throw new ClusterException(
          "token %d of %s is pinned; unpin it first".formatted(range.first(), group));
    }
    return range;
  }

  private List<Range<Integer>> ranges() {
    return draft.layout().rangesOf(group);
  }

  private String describe(long token) {
    return draft.contentsOf(group).keyAt(token).map("key "::concat).orElse("token " + token);
  }
}
