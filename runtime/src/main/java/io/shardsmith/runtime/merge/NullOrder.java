package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.SortKey;
import org.jspecify.annotations.Nullable;

/** Where a database puts nulls in an order that does not say. */
record NullOrder(boolean firstAscending, boolean firstDescending) {
  static final NullOrder LOW = new NullOrder(true, false);
  static final NullOrder HIGH = new NullOrder(false, true);

  boolean nullsFirst(SortKey key) {
    return switch (key.nulls()) {
      case DEFAULT -> key.descending() ? firstDescending : firstAscending;
      case FIRST -> true;
      case LAST -> false;
    };
  }

  /** Orders two values of a key, either of which may be null. */
  int compare(SortKey key, @Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      int nullAbove = Boolean.compare(left == null, right == null);
      return nullsFirst(key) ? -nullAbove : nullAbove;
    }
    return key.descending() ? Values.compare(right, left) : Values.compare(left, right);
  }
}
