package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's row, with its sort values. */
final class Entry<T extends @Nullable Object> {
  private final @Nullable Object[] keys;
  private final Supplier<T> result;
  private @Nullable Object[] compared;

  private Entry(@Nullable Object[] keys, Supplier<T> result) {
    this.keys = keys;
    this.compared = keys;
    this.result = result;
  }

  /** A row that cannot be mapped is an error only if it turns out to be in the answer. */
  static <T extends @Nullable Object> Entry<T> read(
      Cursor row, Ordering ordering, RowMapper<T> mapper) {
    @Nullable Object[] keys = row.map(ordering.carrier());
    try {
      T result = row.map(mapper);
      return new Entry<>(keys, () -> result);
    } catch (RuntimeException failure) {
      return new Entry<>(
          keys,
          () -> {
            throw failure;
          });
    }
  }

  T result() {
    return result.get();
  }

  @Nullable Object[] keys() {
    return keys;
  }

  /** The sort values, with the ranks that were last set in place of theirs. */
  @Nullable Object[] compared() {
    return compared;
  }

  @SuppressWarnings("ReferenceEquality") // It shares the keys' own array until the first rank.
  void setRank(int key, long rank) {
    if (compared == keys) {
      compared = keys.clone();
    }
    if (keys[key] != null) {
      compared[key] = rank;
    }
  }
}
