package io.shardsmith.runtime.placement;

import java.util.ArrayList;
import java.util.List;

/** The tokens from {@code first} to {@code last}, both included, and whose they are. */
public record Range<T>(long first, long last, T owner) {
  /** Divides all tokens evenly among the owners, in their order. */
  public static <T> List<Range<T>> evenly(List<T> owners) {
    long width = Long.divideUnsigned(-1, owners.size());
    var ranges = new ArrayList<Range<T>>();
    long first = Long.MIN_VALUE;
    for (T owner : owners) {
      long last = ranges.size() == owners.size() - 1 ? Long.MAX_VALUE : first + width;
      ranges.add(new Range<>(first, last, owner));
      first = last + 1;
    }
    return ranges;
  }

  public <U> Range<U> ownedBy(U other) {
    return new Range<>(first, last, other);
  }
}
