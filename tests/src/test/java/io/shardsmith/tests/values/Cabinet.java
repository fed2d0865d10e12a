package io.shardsmith.tests.values;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Converter;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A column of every type. */
@ShardedDatabase(
    entities = {Cabinet.Specimen.class, Cabinet.Copy.class, Cabinet.Primitives.class},
    converters = Cabinet.UriConverter.class)
interface Cabinet extends Database {
  enum Colour {
    RED,
    red
  }

  record Code(long value) {}

  final class UriConverter implements Converter<URI, String> {
    @Override
    public String toStored(URI uri) {
      return uri.toString();
    }

    @Override
    public URI fromStored(String text) {
      return URI.create(text);
    }
  }

  @Table
  @SuppressWarnings("ArrayRecordComponent")
  record Specimen(
      @Id @ShardKey int id,
      @Nullable Boolean aBoolean,
      @Nullable Byte aByte,
      @Nullable Short aShort,
      @Nullable Integer anInteger,
      @Nullable Long aLong,
      @Nullable Float aFloat,
      @Nullable Double aDouble,
      @Nullable Character aCharacter,
      @Nullable String aString,
      @Column(length = 3) @Nullable String shortString,
      @Json @Nullable String someJson,
      @Column(precision = 30, scale = 10) @Nullable BigDecimal fixedDecimal,
      @Nullable BigDecimal freeDecimal,
      byte @Nullable [] someBytes,
      @Nullable UUID anId,
      @Nullable Colour colour,
      @Nullable Code code,
      @Nullable URI uri,
      @Nullable LocalDate aDate,
      @Nullable LocalTime aTime,
      @Nullable LocalDateTime aDateTime,
      @Nullable Instant anInstant,
      @Nullable OffsetDateTime anOffsetDateTime,
      @Nullable ZonedDateTime aZonedDateTime,
      @Nullable OffsetTime anOffsetTime,
      @Nullable Year aYear,
      @Nullable YearMonth aYearMonth,
      @Nullable MonthDay aMonthDay,
      @Nullable Duration aDuration,
      @Nullable Period aPeriod,
      @Nullable ZoneId aZone,
      @Nullable ZoneOffset anOffset) {}

  /** Each stored type again, since replicated writes pass through a log. */
  @Table
  @Replicated
  @SuppressWarnings("ArrayRecordComponent")
  record Copy(
      @Id int id,
      @Nullable Boolean aBoolean,
      @Nullable Short aShort,
      @Nullable Integer anInteger,
      @Nullable Long aLong,
      @Nullable Float aFloat,
      @Nullable Double aDouble,
      @Nullable String aString,
      @Json @Nullable String someJson,
      @Column(precision = 30, scale = 10) @Nullable BigDecimal fixedDecimal,
      byte @Nullable [] someBytes,
      @Nullable UUID anId,
      @Nullable LocalDate aDate,
      @Nullable LocalTime aTime,
      @Nullable LocalDateTime aDateTime,
      @Nullable Instant anInstant) {}

  @Table
  record Primitives(
      @Id @ShardKey int id, boolean z, byte b, short s, long j, float f, double d, char c) {}

  Drawers drawers();

  @Repository
  interface Drawers {
    @Insert
    void add(Specimen specimen);

    @Insert
    void addAll(List<Specimen> specimens);

    @Insert
    void addCopies(List<Copy> copies);

    @Insert
    void addPrimitives(List<Primitives> rows);

    @Find
    Optional<Specimen> specimen(int id);

    @Find
    Primitives primitives(int id);

    @ScatterGather
    @Query("select * from specimen where id >= :low and id < :high order by id")
    List<Specimen> between(int low, int high);

    /** An order that Java cannot follow, so the rows pass through a database again. */
    @ScatterGather
    @Query(
        "select * from specimen where id >= :low and id < :high order by lower(short_string), id")
    List<Specimen> gatheredBetween(int low, int high);

    /** Reads the copy on the node of one specimen. */
    @Query("select c.* from copy c join specimen s on s.id = c.id where s.id = :id")
    Copy copyBeside(int id);
  }
}
