package io.shardsmith.processor.model;

import java.util.UUID;

/** How many bytes MariaDB reserves for a column. Its limits are the tightest of the three. */
public final class MariaDbSizes {
  public static final int MAX_KEY_BYTES = 3072;

  /** The size of a column without a length: more than a key or a row may have. */
  private static final int UNBOUNDED = 1 << 16;

  private MariaDbSizes() {}

  public static int of(Column column) {
    return switch (column.type()) {
      case BOOLEAN -> 1;
      case SMALLINT -> 2;
      case DATE -> 3;
      case INTEGER -> 4;
      case TIME -> 6;
      case BIGINT, REAL, DOUBLE, TIMESTAMP, INSTANT -> 8;
      case UUID -> 16;
      case DECIMAL -> column.precision() == 0 ? 30 : column.precision() / 2 + 2;
      case TEXT, JSON, BINARY ->
          column.length() == 0 ? UNBOUNDED : Math.min(UNBOUNDED, column.length() * unit(column));
    };
  }

  /** Whether the column is text or bytes without a length. */
  public static boolean isUnbounded(Column column) {
    return column.length() == 0 && of(column) == UNBOUNDED;
  }

  /** The bytes for each unit of a column's length. */
  public static int unit(Column column) {
    return column.type() == SqlType.BINARY ? 1 : 4;
  }
}
