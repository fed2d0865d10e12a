package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Fragment;

/**
 * A term of an ORDER BY that the caller supplies.
 *
 * @param description ties a cursor to this order
 * @param mayBeLong whether it is text or bytes that could be longer than {@link #SHORT}
 */
public record CallerKey(
    Fragment value,
    String description,
    boolean descending,
    SortKey.Nulls nulls,
    boolean nullable,
    boolean mayBeLong) {
  /** Every database sorts by all of a value that is no longer than this. */
  public static final int SHORT = 255;
}
