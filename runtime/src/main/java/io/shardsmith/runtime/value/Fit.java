package io.shardsmith.runtime.value;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Refuses a value that a database would round, cut or garble. No message quotes the value. */
public final class Fit {
  private static final Instant FIRST_INSTANT = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST_INSTANT = Instant.parse("9999-12-31T23:59:59.999999999Z");

  private Fit() {}

  /**
   * Returns the value as it is sent, which for a time is to the microsecond.
   *
   * @param column where it is stored, or null if it is only a parameter
   */
  public static @Nullable Object check(@Nullable Object value, @Nullable Column column) {
    switch (value) {
      case null -> require(column == null || column.nullable(), column, "is null");
      case String text -> checkText(text, column);
      case BigDecimal decimal when column != null && column.precision() > 0 ->
          checkDigits(decimal, column, column.precision(), column.scale());
      case byte[] bytes when column != null && column.length() > 0 -> {
        if (bytes.length > column.length()) {
          throw refusal(column, "is longer than " + column.length() + " bytes");
        }
      }
      case Instant instant -> {
        requireYear(!instant.isBefore(FIRST_INSTANT) && !instant.isAfter(LAST_INSTANT), column);
        return instant.truncatedTo(ChronoUnit.MICROS);
      }
      case LocalDateTime timestamp -> {
        requireYear(timestamp.getYear() >= 1 && timestamp.getYear() <= 9999, column);
        return timestamp.truncatedTo(ChronoUnit.MICROS);
      }
      case LocalDate date -> requireYear(date.getYear() >= 1 && date.getYear() <= 9999, column);
      case LocalTime time -> {
        return time.truncatedTo(ChronoUnit.MICROS);
      }
      default -> {}
    }
    return value;
  }

  /** Gives an integer the class of {@code type}, where that holds every integer of its size. */
  public static @Nullable Object widen(SqlType type, @Nullable Object value) {
    return switch (value) {
      case Short number when type == SqlType.INTEGER -> number.intValue();
      case Number number when type == SqlType.BIGINT && isNarrow(number) -> number.longValue();
      case Number number
          when type == SqlType.DECIMAL && (isNarrow(number) || number instanceof Long) ->
          BigDecimal.valueOf(number.longValue());
      case null, default -> value;
    };
  }

  public static void checkDigits(
      BigDecimal value, @Nullable Column column, int precision, int scale) {
    if (value.signum() == 0) {
      return;
    }
    if ((long) value.precision() - value.scale() > precision - scale) {
      throw refusal(column, "has more than " + (precision - scale) + " digits before the point");
    }
    if (value.scale() > scale && value.stripTrailingZeros().scale() > scale) {
      throw refusal(column, "has more than " + scale + " digits after the point; round it first");
    }
  }

  public static InvalidValueException refusal(@Nullable Column column, String problem) {
    return new InvalidValueException(
        (column == null ? "a parameter " : "the value for column " + column.name() + " ")
            + problem);
  }

  private static void checkText(String text, @Nullable Column column) {
    int characters = 0;
    for (int i = 0; i < text.length(); i++, characters++) {
      if (Character.isSurrogate(text.charAt(i))) {
        // Drivers would send a question mark in its place.
        require(text.codePointAt(i++) > Character.MAX_VALUE, column, "holds half a surrogate pair");
      }
    }
    if (column != null && column.length() > 0 && characters > column.length()) {
      throw refusal(column, "is longer than " + column.length() + " characters");
    }
  }

  private static boolean isNarrow(Number number) {
    return number instanceof Short || number instanceof Integer;
  }

  private static void requireYear(boolean holds, @Nullable Column column) {
    require(holds, column, "is outside the years 1 to 9999");
  }

  private static void require(boolean holds, @Nullable Column column, String problem) {
    if (!holds) {
      throw refusal(column, problem);
    }
  }
}
