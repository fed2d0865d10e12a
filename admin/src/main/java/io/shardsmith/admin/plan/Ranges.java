package io.shardsmith.admin.plan;

import io.shardsmith.runtime.placement.Range;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Arithmetic on lists of ranges that do not overlap. */
public final class Ranges {
  private Ranges() {}

  /** From which node to which some tokens go. */
  public record Passage(int source, int target) {}

  /** In order, with neighbours that have one owner joined. */
  public static <T> List<Range<T>> joined(Collection<Range<T>> ranges) {
    var joined = new ArrayList<Range<T>>();
    for (Range<T> next : sorted(ranges)) {
      boolean continues =
          !joined.isEmpty()
              && joined.getLast().last() + 1 == next.first()
              && joined.getLast().owner().equals(next.owner());
      joined.add(
          continues ? new Range<>(joined.removeLast().first(), next.last(), next.owner()) : next);
    }
    return joined;
  }

  public static <T> List<Range<T>> sorted(Collection<Range<T>> ranges) {
    return ranges.stream().sorted(Comparator.comparingLong(Range::first)).toList();
  }

  public static List<Range<Integer>> ownedBy(int node, List<Range<Integer>> ranges) {
    return ranges.stream().filter(range -> range.owner() == node).toList();
  }

  /** The tokens whose owners differ between two maps, each of which has all tokens in order. */
  public static List<Range<Passage>> changes(
      List<Range<Integer>> before, List<Range<Integer>> after) {
    var changes = new ArrayList<Range<Passage>>();
    for (int i = 0, j = 0; i < before.size(); ) {
      Range<Integer> old = before.get(i);
      Range<Integer> fresh = after.get(j);
      long last = Math.min(old.last(), fresh.last());
      if (!old.owner().equals(fresh.owner())) {
        var passage = new Passage(old.owner(), fresh.owner());
        changes.add(new Range<>(Math.max(old.first(), fresh.first()), last, passage));
      }
      i += old.last() == last ? 1 : 0;
      j += fresh.last() == last ? 1 : 0;
    }
    return joined(changes);
  }

  /** Divides all tokens into equal slots, whose ends depend on nothing but their number. */
  static List<Range<Integer>> slots(int count, IntUnaryOperator ownerOfSlot) {
    var slots = new ArrayList<Range<Integer>>(count);
    for (int slot = 0; slot < count; slot++) {
      long last = slot == count - 1 ? Long.MAX_VALUE : startOf(slot + 1, count) - 1;
      slots.add(new Range<>(startOf(slot, count), last, ownerOfSlot.applyAsInt(slot)));
    }
    return slots;
  }

  private static long startOf(int slot, int count) {
    BigInteger offset = BigInteger.valueOf(slot).shiftLeft(64).divide(BigInteger.valueOf(count));
    return (Long.MIN_VALUE + offset.longValue()) & -Scale.HASHED_GRAIN;
  }
}
