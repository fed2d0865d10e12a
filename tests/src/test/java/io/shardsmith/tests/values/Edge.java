package io.shardsmith.tests.values;

import io.shardsmith.tests.values.Cabinet.Code;
import io.shardsmith.tests.values.Cabinet.Colour;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** A value for one component, and what reading it back gives. */
record Edge(String component, Object written, Object read) {
  private static final Instant SUMMER = Instant.parse("2026-07-01T23:30:00.000001Z");

  /** Every database stores these. */
  static final List<Edge> STORABLE =
      Stream.of(
              exact("aBoolean", true, false),
              exact("aByte", Byte.MIN_VALUE, Byte.MAX_VALUE),
              exact("aShort", Short.MIN_VALUE, Short.MAX_VALUE),
              exact("anInteger", Integer.MIN_VALUE, 0, Integer.MAX_VALUE),
              exact("aLong", Long.MIN_VALUE, 0L, Long.MAX_VALUE),
              exact(
                  "aFloat",
                  0f,
                  0.1f,
                  1.0000001f,
                  Float.MIN_VALUE,
                  Float.MAX_VALUE,
                  -Float.MAX_VALUE),
              exact(
                  "aDouble", 0d, 0.1 + 0.2, Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE),
              exact("aCharacter", 'a', ' ', '\'', '\\', '語'),
              exact(
                  "aString",
                  "",
                  " ",
                  "a ",
                  "null",
                  "'\"`\\ \\n ? :x $1 -- %_ {d}",
                  "\r\n\t\u001a",
                  "é😀\ufeff",
                  "x".repeat(70_000)),
              exact("shortString", "abc", "a  ", "😀"),
              exact("someJson", "null", "\"é😀\"", "{\"a\": [1, 2.50, \"\\\"\\\\\"]}"),
              exact(
                  "fixedDecimal",
                  new BigDecimal("0.0000000000"),
                  new BigDecimal("-0.0000000001"),
                  new BigDecimal("99999999999999999999.9999999999")),
              List.of(
                  new Edge(
                      "fixedDecimal", new BigDecimal("1E+3"), new BigDecimal("1000.0000000000"))),
              exact("freeDecimal", new BigDecimal("12345678901234567890.12345678901234567891")),
              exact(
                  "someBytes",
                  new byte[0],
                  new byte[] {0, 39, 92, 127, -128, -1, 0},
                  new byte[70_000]),
              exact("anId", new UUID(0, 0), new UUID(-1, -1), new UUID(0x275c000000000020L, 1)),
              exact("colour", Colour.RED, Colour.red),
              exact("code", new Code(Long.MIN_VALUE)),
              exact("uri", URI.create("urn:isbn:0451450523")),
              exact(
                  "aDate",
                  parsed(LocalDate::parse, "1000-01-01", "1582-10-10", "1969-12-31", "9999-12-31")),
              exact("aTime", parsed(LocalTime::parse, "00:00", "02:30", "23:59:59.999999")),
              List.of(new Edge("aTime", LocalTime.MAX, LocalTime.parse("23:59:59.999999"))),
              // The third is an hour that New York skips, and the fourth one that it repeats.
              exact(
                  "aDateTime",
                  parsed(
                      LocalDateTime::parse,
                      "1000-01-01T00:00",
                      "1582-10-10T12:00",
                      "2026-03-08T02:30",
                      "2026-11-01T01:30",
                      "9999-12-31T23:59:59.999999")),
              List.of(
                  new Edge(
                      "aDateTime",
                      LocalDateTime.parse("1969-12-31T23:59:59.9999999"),
                      LocalDateTime.parse("1969-12-31T23:59:59.999999"))),
              exact(
                  "anInstant",
                  parsed(
                      Instant::parse,
                      "1000-01-01T00:00:00Z",
                      "1582-10-10T12:00:00Z",
                      "1970-01-01T00:00:00Z",
                      "2026-03-08T02:30:00Z",
                      "2026-11-01T05:30:00Z",
                      "2026-11-01T06:30:00Z",
                      "9999-12-31T23:59:59.999999Z")),
              List.of(
                  new Edge(
                      "anInstant", Instant.ofEpochSecond(0, -1), Instant.ofEpochSecond(0, -1000)),
                  new Edge("anInstant", SUMMER.plusNanos(999), SUMMER),
                  new Edge(
                      "anOffsetDateTime",
                      SUMMER.atOffset(ZoneOffset.MAX),
                      SUMMER.atOffset(ZoneOffset.UTC)),
                  new Edge(
                      "aZonedDateTime",
                      SUMMER.atZone(ZoneId.of("Asia/Kathmandu")),
                      SUMMER.atZone(ZoneOffset.UTC))),
              exact("anOffsetTime", OffsetTime.MIN),
              exact("aYear", Year.of(Year.MIN_VALUE), Year.of(2026)),
              exact("aYearMonth", YearMonth.of(2024, 2)),
              exact("aMonthDay", MonthDay.of(2, 29)),
              exact(
                  "aDuration", Duration.ZERO, Duration.ofNanos(-1000), Duration.ofDays(1_000_000)),
              exact("aPeriod", Period.of(-1, 14, 40)),
              exact("aZone", ZoneId.of("America/Argentina/ComodRivadavia")),
              exact("anOffset", ZoneOffset.MIN))
          .flatMap(List::stream)
          .toList();

  /** Some database cannot store each of these. It must then be refused, and not changed. */
  static final List<Edge> DOUBTFUL =
      Stream.of(
              exact("aFloat", Float.NaN, Float.NEGATIVE_INFINITY),
              exact("aDouble", Double.NaN, Double.POSITIVE_INFINITY),
              exact("aCharacter", '\0', '\ud83d'),
              exact("aString", "a\0b", "half \ud83d of a pair"),
              exact("shortString", "abcd", "abc ", "😀😀😀"),
              exact(
                  "fixedDecimal",
                  new BigDecimal("1E-11"),
                  new BigDecimal("1E+20"),
                  new BigDecimal("1E+999999999")),
              exact(
                  "freeDecimal",
                  new BigDecimal("1E-50"),
                  BigDecimal.TEN.pow(70).add(BigDecimal.ONE)),
              exact(
                  "aDate",
                  parsed(
                      LocalDate::parse,
                      "0001-01-01",
                      "0000-01-01",
                      "-0044-03-15",
                      "-5000-01-01",
                      "+10000-01-01")),
              exact("aDate", LocalDate.MIN, LocalDate.MAX),
              exact(
                  "aDateTime",
                  parsed(
                      LocalDateTime::parse,
                      "0001-01-01T00:00",
                      "-0044-03-15T12:00",
                      "-5000-01-01T00:00",
                      "+10000-01-01T00:00")),
              exact("aDateTime", LocalDateTime.MIN, LocalDateTime.MAX.withNano(0)),
              exact(
                  "anInstant",
                  parsed(
                      Instant::parse,
                      "-0044-03-15T12:00:00Z",
                      "-5000-01-01T00:00:00Z",
                      "+10000-01-01T00:00:00Z")),
              exact("anInstant", Instant.MIN, Instant.MAX.truncatedTo(ChronoUnit.SECONDS)),
              exact("aDuration", Duration.ofSeconds(Long.MAX_VALUE)))
          .flatMap(List::stream)
          .toList();

  boolean fits(Class<? extends Record> type) {
    return Stream.of(type.getRecordComponents()).anyMatch(each -> each.getName().equals(component));
  }

  /** A record that holds only its id and the written value. */
  <T extends Record> T writtenIn(Class<T> type, int id) {
    return record(type, id, written);
  }

  <T extends Record> T readFrom(Class<T> type, int id) {
    return record(type, id, read);
  }

  @Override
  public String toString() {
    return "%s = %.60s".formatted(component, written);
  }

  private <T extends Record> T record(Class<T> type, int id, Object value) {
    Object[] values =
        Stream.of(type.getRecordComponents())
            .map(RecordComponent::getName)
            .map(name -> name.equals(component) ? value : null)
            .toArray();
    values[0] = id;
    try {
      return type.cast(type.getDeclaredConstructors()[0].newInstance(values));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<Edge> exact(String component, Object... values) {
    return Stream.of(values).map(value -> new Edge(component, value, value)).toList();
  }

  private static Object[] parsed(Function<String, Object> parser, String... texts) {
    return Stream.of(texts).map(parser).toArray();
  }
}
