package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.spi.merge.Slice;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * One call's LIMIT and OFFSET.
 *
 * @param literal whether every call has the same, so that they are best written into the statement
 */
record Bounds(long limit, long offset, boolean literal) {
  static final long NO_LIMIT = Long.MAX_VALUE;

  static Bounds of(Slice slice, Call call) {
    return new Bounds(
        rows(slice.limit(), call, "LIMIT", NO_LIMIT),
        rows(slice.offset(), call, "OFFSET", 0),
        isLiteral(slice.limit()) && isLiteral(slice.offset()));
  }

  private static boolean isLiteral(Slice.@Nullable Count count) {
    return count == null || count instanceof Slice.Constant;
  }

  private static long rows(Slice.@Nullable Count count, Call call, String clause, long absent) {
    Object value =
        switch (count) {
          case null -> null;
          case Slice.Constant(long rows) -> rows;
          case Slice.Argument(int position) -> call.arguments()[position];
          case Slice.Computed(Sql select) ->
              call.onAnyNode(call.bound(select), rows -> call.drain(rows, r -> r.getLongOrNull(1)))
                  .getFirst();
        };
    long rows = value == null ? absent : ((Number) value).longValue();
    if (rows < 0) {
      throw new InvalidValueException(clause + " must not be negative");
    }
    return rows;
  }

  /** How many rows of the whole order it takes to get to the end of the slice. */
  long end() {
    return limit > NO_LIMIT - offset ? NO_LIMIT : limit + offset;
  }

  /** The clause that asks for some rows after skipping others. */
  static Fragment window(long skipped, long size) {
    return out ->
        out.text(" limit ? offset ?")
            .argument(SqlType.BIGINT, size)
            .argument(SqlType.BIGINT, skipped);
  }

  /** The clause that keeps a node from sending more than the slice could need. */
  Fragment pushedDown() {
    if (end() == NO_LIMIT) {
      return _ -> {};
    }
    return literal
        ? out -> out.text(" limit " + end())
        : out -> out.text(" limit ").bind(SqlType.BIGINT, end());
  }
}
