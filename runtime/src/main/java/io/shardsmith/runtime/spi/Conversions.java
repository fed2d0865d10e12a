package io.shardsmith.runtime.spi;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.UnexpectedResultException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts the JDK's types that have no stored type of their own. {@code fromX} gives the stored
 * value and {@code toX} reads it. These are stored formats: changing one strands existing rows.
 */
public final class Conversions {
  private Conversions() {}

  /** Converts a value unless it is null. */
  public static <T, R> @Nullable R map(@Nullable T value, Function<? super T, R> conversion) {
    return value == null ? null : conversion.apply(value);
  }

  /** Converts each of several values, into a list that belongs to the caller. */
  public static <T extends @Nullable Object, R extends @Nullable Object> List<R> mapEach(
      Collection<? extends T> values, Function<? super T, ? extends R> conversion) {
    List<R> converted = new ArrayList<>(values.size());
    for (T value : values) {
      converted.add(conversion.apply(value));
    }
    return converted;
  }

  /**
   * Text as a case-insensitive term stores it. This is a stored format: each character becomes the
   * lower case of its upper case, whatever the locale and the characters around it.
   */
  public static @Nullable String fold(@Nullable String text) {
    if (text == null) {
      return null;
    }
    var folded = new StringBuilder(text.length());
    text.codePoints()
        .forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return folded.toString();
  }

  public static <E extends Enum<E>> E toEnum(Class<E> type, String stored) {
    return read(type, () -> Enum.valueOf(type, stored));
  }

  public static <E extends Enum<E>> @Nullable E toEnumOrNull(
      Class<E> type, @Nullable String stored) {
    return stored == null ? null : toEnum(type, stored);
  }

  public static short fromByte(byte value) {
    return value;
  }

  public static byte toByte(short stored) {
    if (stored != (byte) stored) {
      throw new UnexpectedResultException("a number is too large for a byte");
    }
    return (byte) stored;
  }

  public static String fromCharacter(char value) {
    return String.valueOf(value);
  }

  public static char toCharacter(String stored) {
    if (stored.length() != 1) {
      throw new UnexpectedResultException("a text is not exactly one char long");
    }
    return stored.charAt(0);
  }

  public static Instant fromOffsetDateTime(OffsetDateTime value) {
    return value.toInstant();
  }

  public static OffsetDateTime toOffsetDateTime(Instant stored) {
    return stored.atOffset(ZoneOffset.UTC);
  }

  public static Instant fromZonedDateTime(ZonedDateTime value) {
    return value.toInstant();
  }

  public static ZonedDateTime toZonedDateTime(Instant stored) {
    return stored.atZone(ZoneOffset.UTC);
  }

  public static String fromOffsetTime(OffsetTime value) {
    return value.truncatedTo(ChronoUnit.MICROS).toString();
  }

  public static OffsetTime toOffsetTime(String stored) {
    return read(OffsetTime.class, () -> OffsetTime.parse(stored));
  }

  public static int fromYear(Year value) {
    return value.getValue();
  }

  public static Year toYear(int stored) {
    return read(Year.class, () -> Year.of(stored));
  }

  public static LocalDate fromYearMonth(YearMonth value) {
    return value.atDay(1);
  }

  public static YearMonth toYearMonth(LocalDate stored) {
    return YearMonth.from(stored);
  }

  public static String fromMonthDay(MonthDay value) {
    return value.toString();
  }

  public static MonthDay toMonthDay(String stored) {
    return read(MonthDay.class, () -> MonthDay.parse(stored));
  }

  /** Whole microseconds, like every other time. */
  public static long fromDuration(Duration value) {
    try {
      return value.dividedBy(ChronoUnit.MICROS.getDuration());
    } catch (ArithmeticException _) {
      throw new InvalidValueException("a Duration of over 292,000 years cannot be stored");
    }
  }

  public static Duration toDuration(long stored) {
    return Duration.of(stored, ChronoUnit.MICROS);
  }

  public static String fromPeriod(Period value) {
    return value.toString();
  }

  public static Period toPeriod(String stored) {
    return read(Period.class, () -> Period.parse(stored));
  }

  public static String fromZoneId(ZoneId value) {
    return value.getId();
  }

  public static ZoneId toZoneId(String stored) {
    return read(ZoneId.class, () -> ZoneId.of(stored));
  }

  public static int fromZoneOffset(ZoneOffset value) {
    return value.getTotalSeconds();
  }

  public static ZoneOffset toZoneOffset(int stored) {
    return read(ZoneOffset.class, () -> ZoneOffset.ofTotalSeconds(stored));
  }

  /** The JDK's own exceptions quote the value, which must stay out of logs. */
  private static <T> T read(Class<T> type, Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (IllegalArgumentException | DateTimeException _) {
      throw new UnexpectedResultException("a stored value is not a valid " + type.getSimpleName());
    }
  }
}
