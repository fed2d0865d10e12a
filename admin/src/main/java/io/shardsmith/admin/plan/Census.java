package io.shardsmith.admin.plan;

import io.shardsmith.admin.Status.Size;
import io.shardsmith.runtime.placement.Range;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** How many rows and bytes a group has at which tokens. */
public final class Census {
  public static final Census EMPTY = new Census(List.of());

  private final long[] tokens;
  private final double[] rowsBefore;
  private final double[] bytesBefore;
  private final boolean estimated;

  /**
   * Some rows with one token.
   *
   * @param scale how many rows each stands for, which is 1 unless they are a sample
   */
  public record Count(long token, long rows, long bytes, double scale) {}

  public Census(List<Count> counts) {
    tokens = counts.stream().mapToLong(Count::token).sorted().distinct().toArray();
    rowsBefore = new double[tokens.length + 1];
    bytesBefore = new double[tokens.length + 1];
    for (Count count : counts) {
      int after = Arrays.binarySearch(tokens, count.token()) + 1;
      rowsBefore[after] += (double) count.rows() * count.scale();
      bytesBefore[after] += (double) count.bytes() * count.scale();
    }
    for (int i = 1; i <= tokens.length; i++) {
      rowsBefore[i] += rowsBefore[i - 1];
      bytesBefore[i] += bytesBefore[i - 1];
    }
    estimated = counts.stream().anyMatch(count -> count.scale() != 1);
  }

  public Size sizeOf(Collection<? extends Range<?>> ranges) {
    return new Size(
        Math.round(ranges.stream().mapToDouble(range -> sum(rowsBefore, range)).sum()),
        estimated,
        Math.round(ranges.stream().mapToDouble(this::bytesIn).sum()));
  }

  double bytesIn(Range<?> range) {
    return sum(bytesBefore, range);
  }

  double rows() {
    return rowsBefore[tokens.length];
  }

  double bytes() {
    return bytesBefore[tokens.length];
  }

  private double sum(double[] before, Range<?> range) {
    int from = Arrays.binarySearch(tokens, range.first());
    int to = Arrays.binarySearch(tokens, range.last());
    return before[to >= 0 ? to + 1 : -to - 1] - before[from >= 0 ? from : -from - 1];
  }
}
