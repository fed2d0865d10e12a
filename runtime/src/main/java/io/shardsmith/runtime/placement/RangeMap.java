package io.shardsmith.runtime.placement;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Gives every token to exactly one owner. */
public final class RangeMap<T> {
  private final long[] firstTokens;
  private final List<T> ownerByRange;
  private final List<T> owners;

  private RangeMap(List<Range<T>> sorted) {
    firstTokens = sorted.stream().mapToLong(Range::first).toArray();
    ownerByRange = sorted.stream().map(Range::owner).toList();
    owners = ownerByRange.stream().distinct().toList();
  }

  /** Returns nothing if the ranges leave a gap or overlap, as reports from mid-move can. */
  public static <T> Optional<RangeMap<T>> covering(Collection<Range<T>> ranges) {
    List<Range<T>> sorted = ranges.stream().sorted(Comparator.comparingLong(Range::first)).toList();
    if (sorted.isEmpty()
        || sorted.getFirst().first() != Long.MIN_VALUE
        || sorted.getLast().last() != Long.MAX_VALUE) {
      return Optional.empty();
    }
    for (int i = 1; i < sorted.size(); i++) {
      long previous = sorted.get(i - 1).last();
      if (previous == Long.MAX_VALUE || previous + 1 != sorted.get(i).first()) {
        return Optional.empty();
      }
    }
    return Optional.of(new RangeMap<>(sorted));
  }

  public T ownerOf(long token) {
    return ownerByRange.get(indexOf(token));
  }

  /** The owner of each range that has a token from {@code first} to {@code last}. */
  public List<T> ownersOf(long first, long last) {
    return ownerByRange.subList(indexOf(first), indexOf(last) + 1);
  }

  /** Each owner once. */
  public List<T> owners() {
    return owners;
  }

  private int indexOf(long token) {
    int found = Arrays.binarySearch(firstTokens, token);
    return found >= 0 ? found : -found - 2;
  }
}
