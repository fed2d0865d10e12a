package io.shardsmith.admin.plan;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.placement.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What one node has while a plan is worked out. A range's owner stays the node that has it now. */
final class Holding {
  private final int node;
  private final double weight;
  private final Scale scale;
  private final TreeMap<Long, Range<Integer>> movable = new TreeMap<>();
  private double movableLoad;
  private double pinnedLoad;

  Holding(int node, double weight, Scale scale) {
    this.node = node;
    this.weight = weight;
    this.scale = scale;
  }

  void add(Range<Integer> range) {
    movable.put(range.first(), range);
    movableLoad += scale.weigh(range);
  }

  void addPinned(Range<Integer> range) {
    pinnedLoad += scale.weigh(range);
  }

  double weight() {
    return weight;
  }

  double load() {
    return movableLoad + pinnedLoad;
  }

  double movableLoad() {
    return movableLoad;
  }

  double fullness() {
    return load() / weight;
  }

  List<Range<Integer>> movableRanges() {
    return movable.values().stream().map(range -> range.ownedBy(node)).toList();
  }

  /**
   * Hands over at most {@code amount}, and stops within {@code slack} of it. A key that is too
   * large for what is left of the amount is passed over.
   *
   * @return the smallest key that was passed over, if the amount was not reached
   */
  Optional<Range<Integer>> shed(Holding receiver, double amount, double slack) {
    var candidates = new ArrayDeque<>(inOrderOfLeaving(receiver));
    var passedOver = new ArrayList<Range<Integer>>();
    double left = amount;
    while (left > slack && !candidates.isEmpty()) {
      Range<Integer> range = candidates.pop();
      End end = receiver.endsJustBefore(range) ? End.LOWER : End.UPPER;
      Optional<Range<Integer>> part = scale.fitting(range, end, left);
      if (part.isPresent() && scale.weigh(part.get()) > 0) {
        left -= scale.weigh(part.get());
        hand(part.get(), receiver);
      }
      Optional<Range<Integer>> rest =
          part.isPresent() ? end.without(range, part.get()) : Optional.of(range);
      if (rest.isPresent()) {
        passedOver.add(scale.grainAt(rest.get(), end));
        end.without(rest.get(), passedOver.getLast()).ifPresent(candidates::push);
      }
    }
    return left > slack
        ? passedOver.stream().min(Comparator.comparingDouble(scale::weigh))
        : Optional.empty();
  }

  /** Hands over a part of one range. */
  void hand(Range<Integer> part, Holding receiver) {
    Range<Integer> whole = requireNonNull(movable.floorEntry(part.first())).getValue();
    for (Range<Integer> piece : Range.overlay(List.of(whole), List.of(part))) {
      movable.put(piece.first(), piece);
    }
    movable.remove(part.first());
    movableLoad -= scale.weigh(part);
    receiver.add(part);
  }

  void handAll(Holding receiver) {
    movable.values().forEach(receiver::add);
    movable.clear();
    movableLoad = 0;
  }

  /** What has to move anyway goes first, and then what joins a range of the receiver's. */
  private List<Range<Integer>> inOrderOfLeaving(Holding receiver) {
    return movable.descendingMap().values().stream()
        .sorted(
            Comparator.comparing((Range<Integer> range) -> range.owner() == node)
                .thenComparing(range -> !receiver.touches(range)))
        .toList();
  }

  private boolean touches(Range<Integer> range) {
    return endsJustBefore(range)
        || (range.last() < Long.MAX_VALUE && movable.containsKey(range.last() + 1));
  }

  private boolean endsJustBefore(Range<Integer> range) {
    Map.Entry<Long, Range<Integer>> before = movable.lowerEntry(range.first());
    return before != null && before.getValue().last() == range.first() - 1;
  }
}
