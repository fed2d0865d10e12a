package io.shardsmith.admin.plan;

import io.shardsmith.runtime.placement.Range;
import java.util.Optional;

/** An end of a range. */
enum End {
  LOWER,
  UPPER;

  /** What lies on this side of a cut, which is the first token of the upper part. */
  <T> Range<T> of(Range<T> range, long cut) {
    return this == LOWER
        ? new Range<>(range.first(), cut - 1, range.owner())
        : new Range<>(cut, range.last(), range.owner());
  }

  /** What is left of a range without a part at this end. */
  <T> Optional<Range<T>> without(Range<T> range, Range<T> part) {
    if (part.first() == range.first() && part.last() == range.last()) {
      return Optional.empty();
    }
    return Optional.of(
        this == LOWER ? UPPER.of(range, part.last() + 1) : LOWER.of(range, part.first()));
  }
}
