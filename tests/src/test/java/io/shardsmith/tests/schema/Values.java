package io.shardsmith.tests.schema;

import static java.util.stream.Collectors.joining;

import io.shardsmith.annotations.*;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Converter;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;
import java.net.URI;
import java.time.*;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Entities that have every column type between them. */
final class Values {
  private Values() {}

  enum OS {
    LINUX,
    Linux
  }

  record SKU(String value) {}

  record Weight(Grams grams) {}

  record Grams(int value) {}

  static final class UriConverter implements Converter<URI, String> {
    @Override
    public String toStored(URI value) {
      return value.toString();
    }

    @Override
    public URI fromStored(String stored) {
      return URI.create(stored);
    }
  }

  static final class TagsConverter implements Converter<List<String>, String> {
    @Override
    public String toStored(List<String> tags) {
      return tags.stream().map(tag -> '"' + tag + '"').collect(joining(", ", "[", "]"));
    }

    @Override
    public List<String> fromStored(String json) {
      return Pattern.compile("\\w+").matcher(json).results().map(tag -> tag.group()).toList();
    }
  }

  @Table
  record Primitives(
      @ShardKey long id, boolean flag, byte b, short s, int i, char c, float f, double d) {}

  @Table
  record Boxed(
      @ShardKey long id,
      @Nullable Boolean flag,
      @Nullable Byte b,
      @Nullable Short s,
      @Nullable Integer i,
      @Nullable Long l,
      @Nullable Character c,
      @Nullable Float f,
      @Nullable Double d,
      @Nullable String text,
      @Nullable BigDecimal exact,
      @Column(precision = 12, scale = 2) @Nullable BigDecimal money,
      @Nullable UUID uuid,
      @SuppressWarnings("ArrayRecordComponent") byte @Nullable [] bytes,
      @Json @Nullable String doc,
      @Nullable OS os,
      @Nullable SKU sku,
      @Nullable Weight weight,
      @Nullable URI uri,
      @Json @Nullable List<String> tags) {}

  @Table
  record Times(
      @ShardKey long id,
      LocalDate date,
      LocalTime time,
      LocalDateTime timestamp,
      Instant instant,
      OffsetDateTime offsetDateTime,
      ZonedDateTime zonedDateTime,
      OffsetTime offsetTime,
      Year year,
      YearMonth yearMonth,
      MonthDay monthDay,
      Duration duration,
      Period period,
      ZoneId zone,
      ZoneOffset offset,
      DayOfWeek day) {}

  /** Every kind of value that can be a key, and text that only differs as bytes. */
  @Table
  record Keyed(
      @ShardKey SKU sku,
      @ShardKey UUID uuid,
      @ShardKey Instant at,
      @ShardKey BigDecimal amount,
      @Id OS os) {}

  /** More {@code varchar} than one of MariaDB's rows can have. */
  @Table
  @LocalIndex({"a", "b desc", "c"})
  record Wide(
      @ShardKey long id,
      @Column(length = 20_000) String a,
      @Column(length = 9_000) String b,
      @Column(length = 9_000) String c) {}
}
