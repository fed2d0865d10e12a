package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a slice far into the order without fetching the rows before it.
 *
 * <p>Each node skips the rows that it is estimated to have before the slice, and returns a window.
 * If the windows overlap around the slice they prove its position by themselves, so neither a poor
 * estimate nor a write since it was made can give a wrong answer.
 */
record DeepOffset<T extends @Nullable Object>(
    Call call, Merge.Ordered merge, Bounds bounds, RowMapper<T> mapper) {
  private static final int SHALLOW = 500;
  private static final int WIDENING = 8;

  static boolean suits(Bounds bounds) {
    return bounds.offset() > SHALLOW && bounds.end() < Bounds.NO_LIMIT / 4096;
  }

  /** The slice, or nothing if the nodes changed too much to find it this way. */
  Optional<List<T>> find() {
    long offset = bounds.offset();
    Shares shares =
        Shares.nearEqual(call, merge, offset)
            .or(() -> Shares.anywhere(call, merge, offset))
            .orElseThrow();
    Optional<List<T>> slice = Optional.empty();
    for (long margin = shares.error(); slice.isEmpty() && margin < offset; margin *= WIDENING) {
      slice = fetch(shares.rows(), margin);
    }
    return slice;
  }

  private Optional<List<T>> fetch(long[] shares, long margin) {
    long[] skipped = Arrays.stream(shares).map(share -> Math.max(0, share - margin)).toArray();
    long size = bounds.limit() + 2 * margin;
    Runs<T> windows =
        Runs.gather(
            call, merge.sql(), merge.keys(), node -> Bounds.window(skipped[node], size), mapper);
    // A partial read may have lost a node since.
    return windows.rows().size() == skipped.length
        ? slice(windows.interleave(call, merge.sql()), skipped, size)
        : Optional.empty();
  }

  /**
   * A row's position is certain once every node that skipped rows has had a turn, so that those all
   * come before it, and until a node that may have more rows runs out.
   */
  private Optional<List<T>> slice(Interleaving<T> rows, long[] skipped, long size) {
    long position = Arrays.stream(skipped).sum();
    long unseen = Arrays.stream(skipped).filter(count -> count > 0).count();
    long[] taken = new long[skipped.length];
    var slice = new ArrayList<Entry<T>>();
    boolean certain = position <= bounds.offset();
    for (; certain && position < bounds.end() && rows.hasNext(); position++) {
      Entry<T> entry = rows.next();
      int node = rows.lastRun();
      if (++taken[node] == 1 && skipped[node] > 0) {
        unseen--;
      }
      if (position >= bounds.offset()) {
        slice.add(entry);
      }
      boolean ranOut = taken[node] == size && position + 1 < bounds.end();
      certain = !ranOut && (position < bounds.offset() || unseen == 0);
    }
    if (!certain || unseen > 0) {
      return Optional.empty();
    }
    var results = new ArrayList<T>();
    slice.forEach(entry -> results.add(entry.result()));
    return Optional.of(results);
  }
}
