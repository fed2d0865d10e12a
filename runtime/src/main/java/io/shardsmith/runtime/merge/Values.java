package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Compares and converts carried values as the databases do. */
final class Values {
  private Values() {}

  /** Orders two values of one column. Text is ordered by code point. */
  static int compare(Object left, Object right) {
    return switch (left) {
      case Long value -> value.compareTo((Long) right);
      case BigDecimal value -> value.compareTo((BigDecimal) right);
      case Instant value -> value.compareTo((Instant) right);
      case String value -> compareCodePoints(value, (String) right);
      // Adding zero turns -0 into 0. NaN is above all numbers, in Java as in the databases.
      case Number value ->
          Double.compare(value.doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
      case Boolean value -> value.compareTo((Boolean) right);
      case byte[] value -> Arrays.compareUnsigned(value, (byte[]) right);
      case UUID value -> compareUnsigned(value, (UUID) right);
      case LocalDate value -> value.compareTo((LocalDate) right);
      case LocalTime value -> value.compareTo((LocalTime) right);
      default -> ((LocalDateTime) left).compareTo((LocalDateTime) right);
    };
  }

  /** Orders rows by their first value that differs, with nulls first. */
  static int compareRows(@Nullable Object[] left, @Nullable Object[] right) {
    return Arrays.compare(left, right, Comparator.nullsFirst(Values::compare));
  }

  private static int compareCodePoints(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  private static int compareUnsigned(UUID left, UUID right) {
    int high = Long.compareUnsigned(left.getMostSignificantBits(), right.getMostSignificantBits());
    return high != 0
        ? high
        : Long.compareUnsigned(left.getLeastSignificantBits(), right.getLeastSignificantBits());
  }

  /** The stored value of type {@code to} for a carried one, or {@link Inexact}. */
  static Object convert(Object value, SqlType from, SqlType to) {
    if (from == to) {
      return value;
    }
    return switch (value) {
      case Long flag when to == SqlType.BOOLEAN -> flag != 0;
      case Double wide when to == SqlType.REAL && wide.floatValue() == wide -> wide.floatValue();
      case Double _, Float _ -> throw new Inexact();
      case Number number -> convert(decimal(number), to);
      case String text when to == SqlType.JSON -> text;
      case String text when to == SqlType.TIME -> timeOfDay(text);
      case LocalDateTime utc when to == SqlType.INSTANT -> utc.toInstant(ZoneOffset.UTC);
      case byte[] bytes when to == SqlType.UUID && bytes.length == 16 ->
          new UUID(ByteBuffer.wrap(bytes).getLong(0), ByteBuffer.wrap(bytes).getLong(Long.BYTES));
      default -> throw new Inexact();
    };
  }

  private static Object convert(BigDecimal number, SqlType to) {
    try {
      return switch (to) {
        case SMALLINT -> number.shortValueExact();
        case INTEGER -> number.intValueExact();
        case BIGINT -> number.longValueExact();
        case DOUBLE -> number.doubleValue();
        case DECIMAL -> number;
        default -> throw new Inexact();
      };
    } catch (ArithmeticException _) {
      throw new Inexact();
    }
  }

  private static LocalTime timeOfDay(String text) {
    try {
      return LocalTime.parse(text);
    } catch (DateTimeParseException _) {
      throw new Inexact();
    }
  }

  /** An integer or a decimal, as a decimal. */
  static BigDecimal decimal(Number exact) {
    return exact instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(exact.longValue());
  }
}
