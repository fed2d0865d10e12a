package io.shardsmith.admin.reshard;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.placement.Range;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Drafts changes to the directory of one group: the tokens that stay on a chosen node. */
public record Pins(Draft draft, String group) {
  /** Moves each of these ranges to its owner, and keeps it there. */
  public void pin(List<Range<Integer>> pins) {
    record(pins);
    draft.redraw(group, Range.overlay(draft.layout().rangesOf(group), pins));
  }

  /** Returns the pins among these tokens to the range around them. */
  public void unpin(long first, long last) {
    List<Range<Integer>> pins = draft.layout().pinsOf(group);
    List<Range<Integer>> kept =
        pins.stream().filter(pin -> pin.last() < first || pin.first() > last).toList();
    draft.settings = draft.settings.withPins(group, kept);
    List<Range<Integer>> ranges = draft.layout().rangesOf(group);
    int owner = nearestOwner(ranges, Set.copyOf(pins), last);
    List<Range<Integer>> returned = Range.overlay(ranges, List.of(new Range<>(first, last, owner)));
    // Only the boundaries that the pin had made go.
    List<Range<Integer>> around =
        returned.stream().filter(range -> touches(range, first, last)).toList();
    draft.redraw(group, Range.overlay(Range.overlay(returned, Ranges.joined(around)), kept));
  }

  void pin(Change.Pin change) {
    int node = draft.layout().node(change.node());
    long token = draft.token(change.key());
    Range<Integer> pin = draft.contentsOf(group).tokensOfKeyAt(token).ownedBy(node);
    if (!draft.layout().pinsOf(group).contains(pin)) {
      draft.say("Pin token " + token + " of " + group + " to " + Layout.nameOf(node) + ".");
    }
    if (change.alone()) {
      record(List.of(pin));
      var shares = new Shares(draft);
      shares.setWeight(node, 0);
      shares.even();
    } else {
      pin(List.of(pin));
    }
  }

  void unpin(Change.Unpin change) {
    long token = draft.token(change.key());
    Range<?> key = draft.contentsOf(group).tokensOfKeyAt(token);
    if (draft.layout().pinsOf(group).stream().noneMatch(pin -> key.contains(pin.first()))) {
      throw new ClusterException("that key of " + group + " is not pinned; status lists the pins");
    }
    draft.say("Unpin token " + token + " of " + group + ".");
    unpin(key.first(), key.last());
  }

  private void record(List<Range<Integer>> pins) {
    draft.settings =
        draft.settings.withPins(group, Range.overlay(draft.settings.pinsOf(group), pins));
  }

  /** The next range before the one behind, since a range tends to start at a key that is used. */
  private static int nearestOwner(
      List<Range<Integer>> ranges, Set<Range<Integer>> pins, long token) {
    return ranges.stream()
        .filter(range -> !pins.contains(range))
        .min(
            Comparator.comparing((Range<Integer> range) -> range.last() < token)
                .thenComparingLong(range -> range.last() < token ? ~range.last() : range.last()))
        .orElseThrow()
        .owner();
  }

  private static boolean touches(Range<Integer> range, long first, long last) {
    return (range.last() >= first || range.last() + 1 == first)
        && (range.first() <= last || range.first() - 1 == last);
  }
}
