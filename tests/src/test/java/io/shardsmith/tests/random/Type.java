package io.shardsmith.tests.random;

import io.shardsmith.tests.Engine;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A column's or an expression's type, with a few values that collide often and sort awkwardly. */
enum Type {
  SHORT(Short.class, integers().map(Long::shortValue)),
  INT(Integer.class, integers().map(Long::intValue)),
  LONG(Long.class, integers()),
  DECIMAL(
      BigDecimal.class,
      Stream.of("1.00", "2.50", "3.00", "0.01", "-1.00", "10.00", "0.00").map(BigDecimal::new)),
  /** A sum, an average or a ratio, whose scale is the database's choice. No column has it. */
  NUMBER(BigDecimal.class, Stream.of("2", "1.5", "4", "0", "7").map(BigDecimal::new)),
  /** Its values add up exactly, in any order. */
  DOUBLE(Double.class, Stream.of(1.5, 0.25, -2.0, 3.0, 1024.125)),
  /** Text in the database's collation. */
  TEXT(String.class, texts()),
  /** Text that is a key or a term, and so compares byte for byte. */
  CODE(String.class, texts()),
  ENUM(Tone.class, Stream.of(Tone.values())),
  BOOLEAN(Boolean.class, Stream.of(true, false)),
  UUID(
      java.util.UUID.class,
      Stream.of(0x1L, 0xfL, 0x7L, 0x8L, 0x0L, 0xaL).map(n -> new java.util.UUID(n << 60, ~n))),
  BINARY(byte[].class, Stream.of("7f", "80", "00", "7f00", "ff01").map(HexFormat.of()::parseHex)),
  DATE(LocalDate.class, moments().map(LocalDateTime::toLocalDate)),
  TIME(LocalTime.class, moments().map(LocalDateTime::toLocalTime)),
  TIMESTAMP(LocalDateTime.class, moments()),
  INSTANT(Instant.class, moments().map(moment -> moment.toInstant(ZoneOffset.UTC)));

  private final Class<?> javaClass;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to the list or its arrays.
  private final List<Object> values;

  Type(Class<?> javaClass, Stream<?> values) {
    this.javaClass = javaClass;
    this.values = List.copyOf(values.toList());
  }

  List<Object> domain() {
    return values;
  }

  String javaName() {
    return javaClass.getCanonicalName();
  }

  String nullableName() {
    return javaName().replaceFirst("(\\w+|\\[])$", " @Nullable $1");
  }

  /** The Java type of a result, which is wide enough for whatever arithmetic made it. */
  String resultName() {
    return isInteger() ? LONG.javaName() : javaName();
  }

  boolean isInteger() {
    return this == SHORT || this == INT || this == LONG;
  }

  boolean isNumeric() {
    return isInteger() || this == DECIMAL || this == NUMBER || this == DOUBLE;
  }

  boolean isText() {
    return this == TEXT || this == CODE;
  }

  /** Whether a value of this type can stand where one of the other is expected. */
  boolean fits(Type other) {
    return this == other || (isInteger() && other.isInteger());
  }

  boolean comparesWith(Type other) {
    return fits(other) || (isNumeric() && other.isNumeric()) || (isText() && other.isText());
  }

  boolean hasMinAndMax(Engine engine) {
    return engine != Engine.POSTGRESQL || !(this == BOOLEAN || this == UUID || this == BINARY);
  }

  private static Stream<Long> integers() {
    return Stream.of(1L, 2L, 3L, 0L, -1L, 4L, 10L);
  }

  private static Stream<String> texts() {
    return Stream.of("a", "B", "A", "b", "a ", "é", "", "1", "it's");
  }

  private static Stream<LocalDateTime> moments() {
    return Stream.of(
            "2024-02-29T12:00:00",
            "2024-03-01T00:00:00.000001",
            "1969-12-31T23:59:59.999999",
            "2024-03-31T02:30:00",
            "2040-01-01T08:15:00.5")
        .map(LocalDateTime::parse);
  }
}
