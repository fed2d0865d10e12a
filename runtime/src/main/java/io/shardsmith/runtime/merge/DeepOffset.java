package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds a slice far into the order without fetching the rows before it.
 *
 * <p>Each node skips the rows that it is thought to have before the slice, and returns a window. If
 * the windows overlap around the slice, they prove its position by themselves, whatever was written
 * meanwhile. The first guess is that the nodes have equal shares. If that fails, the shares are
 * counted from the sort values alone.
 */
final class DeepOffset<T extends @Nullable Object> {
  private static final int SHALLOW = 500;

  /** In standard deviations of a node's share, if rows are placed independently. */
  private static final double GUESS_MARGIN = 3.5;

  /** Rows on each side of a counted share, for those that are written before it is fetched. */
  private static final int COUNT_MARGIN = 16;

  private final Call call;
  private final Merge.Ordered merge;
  private final Bounds bounds;
  private final RowMapper<T> mapper;

  DeepOffset(Call call, Merge.Ordered merge, Bounds bounds, RowMapper<T> mapper) {
    this.call = call;
    this.merge = merge;
    this.bounds = bounds;
    this.mapper = mapper;
  }

  static boolean suits(Bounds bounds) {
    return bounds.offset() > SHALLOW && bounds.end() < Bounds.NO_LIMIT / 4;
  }

  /** The slice, or nothing if the nodes changed too much to find it this way. */
  Optional<List<T>> find() {
    int nodes = call.nodes().count();
    long[] shares = new long[nodes];
    Arrays.fill(shares, bounds.offset() / nodes);
    long margin = 1 + (long) (GUESS_MARGIN * Math.sqrt(shares[0] * (1 - 1.0 / nodes)));
    Windows guessed = fetch(shares, margin);
    Optional<List<T>> slice = guessed.slice();
    if (slice.isEmpty() && guessed.runs.rows().size() == nodes) {
      shares = countShares(guessed.runs.ordering());
      for (margin = COUNT_MARGIN;
          slice.isEmpty() && shares.length == nodes && margin < bounds.offset();
          margin *= COUNT_MARGIN) {
        slice = fetch(shares, margin).slice();
      }
    }
    return slice;
  }

  private Windows fetch(long[] shares, long margin) {
    long[] skipped = Arrays.stream(shares).map(share -> Math.max(0, share - margin)).toArray();
    long size = bounds.limit() + 2 * margin;
    IntFunction<Fragment> window =
        node ->
            out ->
                out.text(" limit ? offset ?")
                    .argument(SqlType.BIGINT, size)
                    .argument(SqlType.BIGINT, skipped[node]);
    return new Windows(skipped, size, Runs.gather(call, merge.sql(), merge.keys(), window, mapper));
  }

  /** How many of the rows before the slice each node has. */
  private long[] countShares(Ordering whole) {
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : merge.keys()) {
      keys.add(new SortKey(keys.size() + 1, key.descending(), key.nulls(), key.bytewise()));
    }
    String columns =
        keys.isEmpty()
            ? "0"
            : Names.each(keys.size(), k -> Names.column(merge.keys().get(k - 1).column()));
    Fragment keysOnly =
        out -> {
          Fragment rows = call.bound(merge.sql());
          call.dialect().writeSelect(out, columns, rows, Names.columns(whole.width()));
          out.text(Ordering.clause(keys) + " limit ").bind(SqlType.BIGINT, bounds.offset());
        };
    try (var runs = new OpenRuns(call.open(keysOnly))) {
      long[] shares = new long[runs.size()];
      Interleaving<Boolean> rows =
          runs.interleave(
              runs.ordering(call, keys), new Ranking(call, merge.sql(), whole), _ -> true);
      for (long position = 0; position < bounds.offset() && rows.hasNext(); position++) {
        rows.next();
        shares[rows.lastRun()]++;
      }
      return shares;
    }
  }

  /** What each node returned after skipping some rows, when it was asked for {@code size}. */
  private final class Windows {
    final long[] skipped;
    final long size;
    final Runs<T> runs;

    Windows(long[] skipped, long size, Runs<T> runs) {
      this.skipped = skipped;
      this.size = size;
      this.runs = runs;
    }

    /**
     * A row's position is certain once every node that skipped rows has had a turn, so that those
     * all come before it, and until a node that may have more rows runs out.
     */
    Optional<List<T>> slice() {
      if (runs.rows().size() != skipped.length) {
        return Optional.empty();
      }
      long position = Arrays.stream(skipped).sum();
      long unseen = Arrays.stream(skipped).filter(rows -> rows > 0).count();
      long[] taken = new long[skipped.length];
      var slice = new ArrayList<Entry<T>>();
      Interleaving<T> rows = runs.interleave(call, merge.sql());
      for (boolean ranOut = false; position < bounds.end(); position++) {
        if (ranOut) {
          return Optional.empty();
        }
        if (!rows.hasNext()) {
          break;
        }
        Entry<T> entry = rows.next();
        int node = rows.lastRun();
        if (++taken[node] == 1 && skipped[node] > 0) {
          unseen--;
        }
        if (position >= bounds.offset()) {
          if (unseen > 0) {
            return Optional.empty();
          }
          slice.add(entry);
        }
        ranOut = taken[node] == size;
      }
      if (unseen > 0) {
        return Optional.empty();
      }
      var results = new ArrayList<T>();
      slice.forEach(entry -> results.add(entry.result()));
      return Optional.of(results);
    }
  }
}
