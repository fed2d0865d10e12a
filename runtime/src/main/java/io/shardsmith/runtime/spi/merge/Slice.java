package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Sql;
import org.jspecify.annotations.Nullable;

/** A query's LIMIT and OFFSET. */
public record Slice(@Nullable Count limit, @Nullable Count offset) {
  public static final Slice ALL = new Slice(null, null);

  /** A number of rows. */
  public sealed interface Count {}

  /** A number in the query's text. */
  public record Constant(long rows) implements Count {}

  /** The call's argument at this position. */
  public record Argument(int position) implements Count {}

  /** The only value that a statement returns. */
  public record Computed(Sql select) implements Count {}

  public static Count rows(long rows) {
    return new Constant(rows);
  }

  public static Count argument(int position) {
    return new Argument(position);
  }

  public static Count computed(Sql select) {
    return new Computed(select);
  }

  public static Slice limit(Count limit) {
    return new Slice(limit, null);
  }

  public Slice skipping(Count offset) {
    return new Slice(limit, offset);
  }
}
