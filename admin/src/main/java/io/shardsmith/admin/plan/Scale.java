package io.shardsmith.admin.plan;

import io.shardsmith.runtime.placement.Range;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Weighs a group's ranges, and finds where to cut them. */
public final class Scale {
  /** A key that may be salted has this many neighbouring tokens, which no cut may part. */
  static final int HASHED_GRAIN = 256;

  /**
   * Fewer rows say little about where later ones will hash to, so evenly spread imaginary rows make
   * up the number. An empty group is thereby divided by its tokens.
   */
  private static final int FEWEST_HASHED_ROWS = 2_000;

  private final Census census;
  private final int grain;
  private final double perToken;

  private Scale(Census census, int grain, double perToken) {
    this.census = census;
    this.grain = grain;
    this.perToken = perToken;
  }

  public static Scale ofHashed(Census census) {
    double rowBytes = census.rows() == 0 ? 1 : census.bytes() / census.rows();
    double imagined = Math.max(0, FEWEST_HASHED_ROWS - census.rows());
    return new Scale(census, HASHED_GRAIN, imagined * rowBytes / 0x1p64);
  }

  public static Scale ofRanged(Census census) {
    return new Scale(census, 1, 0);
  }

  public double weigh(Range<?> range) {
    return census.bytesIn(range) + perToken * ((double) range.last() - (double) range.first() + 1);
  }

  /** The first token of the upper half, unless the range has no cut with weight on both sides. */
  public Optional<Long> median(Range<Integer> range) {
    double half = weigh(range) / 2;
    // One cut on each side of the key that holds the middle.
    return Stream.concat(
            fitting(range, End.LOWER, half).stream(),
            fitting(range, End.UPPER, half).flatMap(it -> End.UPPER.without(range, it)).stream())
        .filter(lower -> weigh(lower) > 0 && weigh(lower) < 2 * half)
        .min(Comparator.comparingDouble(lower -> Math.abs(weigh(lower) - half)))
        .map(lower -> lower.last() + 1);
  }

  /** The longest part at one end of a range that weighs no more than {@code most}. */
  Optional<Range<Integer>> fitting(Range<Integer> range, End end, double most) {
    if (weigh(range) <= most) {
      return Optional.of(range);
    }
    Optional<Range<Integer>> best = Optional.empty();
    // The cuts still in question, in grains: those above low, up to high.
    long low = Math.floorDiv(range.first(), grain);
    long high = Math.floorDiv(range.last(), grain);
    while (low < high) {
      long cut = low + ((high - low) >>> 1) + ((high - low) & 1);
      Range<Integer> part = end.of(range, cut * grain);
      boolean fits = weigh(part) <= most;
      if (fits) {
        best = Optional.of(part);
      }
      if (fits == (end == End.LOWER)) {
        low = cut;
      } else {
        high = cut - 1;
      }
    }
    return best;
  }

  /** The shortest part that can be cut from one end. */
  Range<Integer> grainAt(Range<Integer> range, End end) {
    long first = (end == End.LOWER ? range.first() : range.last()) & -grain;
    return new Range<>(
        Math.max(first, range.first()), Math.min(first + (grain - 1), range.last()), range.owner());
  }
}
