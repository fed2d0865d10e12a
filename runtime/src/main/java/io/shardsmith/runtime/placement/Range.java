package io.shardsmith.runtime.placement;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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

  /** The ranges of {@code top}, and what they leave of those of {@code base}, in order. */
  public static <T> List<Range<T>> overlay(Collection<Range<T>> base, Collection<Range<T>> top) {
    var byFirst = new TreeMap<Long, Range<T>>();
    base.forEach(range -> byFirst.put(range.first, range));
    for (Range<T> range : top) {
      cutBefore(byFirst, range.first);
      if (range.last < Long.MAX_VALUE) {
        cutBefore(byFirst, range.last + 1);
      }
      byFirst.subMap(range.first, true, range.last, true).clear();
      byFirst.put(range.first, range);
    }
    return List.copyOf(byFirst.values());
  }

  private static <T> void cutBefore(TreeMap<Long, Range<T>> byFirst, long token) {
    Map.Entry<Long, Range<T>> lower = byFirst.lowerEntry(token);
    if (lower != null && lower.getValue().contains(token)) {
      Range<T> whole = lower.getValue();
      byFirst.put(whole.first, new Range<>(whole.first, token - 1, whole.owner));
      byFirst.put(token, new Range<>(token, whole.last, whole.owner));
    }
  }

  public boolean contains(long token) {
    return first <= token && token <= last;
  }

  public <U> Range<U> ownedBy(U other) {
    return new Range<>(first, last, other);
  }
}
