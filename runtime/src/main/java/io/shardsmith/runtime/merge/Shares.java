package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Estimates how many of the rows before an offset each node has, from the sort values of every so
 * many of its rows.
 *
 * @param rows for each node
 * @param error how far off an estimate is likely to be, at most
 */
@SuppressWarnings("ArrayRecordComponent")
record Shares(long[] rows, long error) {
  /** A node's share is looked for within this many times its square root of an equal share. */
  private static final int NEAR = 20;

  /** If the nodes have about equal shares, as they do unless the order follows the shard key. */
  static Optional<Shares> nearEqual(Call call, Merge.Ordered merge, long offset) {
    long equal = offset / call.nodes().count();
    long spread = (long) (NEAR * Math.sqrt((double) equal));
    return sample(
        call, merge, offset, Math.max(0, equal - spread), Math.min(offset, equal + spread));
  }

  /** Whatever the shares are. */
  static Optional<Shares> anywhere(Call call, Merge.Ordered merge, long offset) {
    return sample(call, merge, offset, 0, offset);
  }

  /** Nothing if some node's share is not between {@code from} and {@code to}. */
  private static Optional<Shares> sample(
      Call call, Merge.Ordered merge, long offset, long from, long to) {
    // This makes the samples about as many as the rows that are then fetched.
    long stride = 1 + (long) Math.sqrt((to - from) / 3.0);
    List<SortKey> keys = new ArrayList<>();
    for (SortKey key : merge.keys()) {
      keys.add(new SortKey(keys.size() + 1, key.descending(), key.nulls(), key.bytewise()));
    }
    Fragment statement = statement(call, merge, keys, from, to, stride);
    Runs<Boolean> samples =
        Runs.gather(
            call.with(statement), Sql.of("").splice(call.next()), keys, _ -> _ -> {}, _ -> true);

    Ordering read = samples.ordering();
    var ranking =
        new Ranking(
            call,
            merge.sql(),
            new Ordering(merge.keys(), read.carrier(), read.nulls(), merge.width()));
    Interleaving<Boolean> rows = samples.interleave(ranking);
    long[] shares = new long[samples.rows().size()];
    // Between two samples, a node is taken to be half way.
    Arrays.fill(shares, from - stride / 2);
    for (long position = Arrays.stream(shares).sum();
        position < offset && rows.hasNext();
        position += stride) {
      rows.next();
      shares[rows.lastRun()] += stride;
    }
    boolean within =
        Arrays.stream(shares)
            .allMatch(
                share -> (from == 0 || share >= from) && (to == offset || share < to - stride));
    return within ? Optional.of(new Shares(shares, stride * 3 / 2)) : Optional.empty();
  }

  private static Fragment statement(
      Call call, Merge.Ordered merge, List<SortKey> keys, long from, long to, long stride) {
    String renamed =
        Names.each(keys.size(), k -> Names.column(merge.keys().get(k - 1).column()) + " as _k" + k);
    String columns = keys.isEmpty() ? "0 as _k1" : renamed;
    return out -> {
      out.text(
          "select * from (select _range.*, row_number() over ("
              + Ordering.clause(keys, "_k")
              + ") as _n from (");
      call.dialect()
          .writeSelect(out, columns, call.bound(merge.sql()), Names.columns(merge.width()));
      Bounds.window(from, to - from).writeTo(out.text(Ordering.clause(keys)));
      out.text(") _range) _numbered where mod(_n - 1, ?) = 0").argument(SqlType.BIGINT, stride);
    };
  }
}
