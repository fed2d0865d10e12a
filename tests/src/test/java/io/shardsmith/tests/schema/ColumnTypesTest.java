package io.shardsmith.tests.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.tests.*;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.schema.Values.*;
import java.math.BigDecimal;
import java.net.URI;
import java.time.*;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

/** Every column type comes back as it was written, through each kind of entity statement. */
class ColumnTypesTest {
  private static final Instant MOMENT = Instant.parse("2024-02-29T23:59:59.123456Z");

  @AutoClose static final PerEngine<Catalog> CATALOG = new PerEngine<>(Catalog::create);

  @OnEachEngine
  void primitivesKeepTheirExtremes(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    List<Primitives> written =
        LongStream.range(0, 12)
            .mapToObj(id ->
                id % 2 == 0
                    ? new Primitives(
                        id,
                        true,
                        Byte.MAX_VALUE,
                        Short.MAX_VALUE,
                        Integer.MAX_VALUE,
                        'é',
                        1.1234567f,
                        0.1 + 0.2)
                    : new Primitives(
                        id,
                        false,
                        Byte.MIN_VALUE,
                        Short.MIN_VALUE,
                        Integer.MIN_VALUE,
                        ' ',
                        -Float.MAX_VALUE,
                        Double.MAX_VALUE))
            .toList();

    written.subList(0, 2).forEach(rows::add);
    rows.addPrimitives(written.subList(2, written.size()));

    assertThat(written.stream().map(row -> rows.primitives(row.id()))).isEqualTo(written);
  }

  @OnEachEngine
  void valuesAndNullsSurviveEveryStatement(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    List<Boxed> batch =
        LongStream.range(10, 22).mapToObj(id -> id % 2 == 0 ? full(id) : empty(id)).toList();

    rows.add(full(1));
    rows.add(empty(2));
    rows.put(full(3));
    rows.add(empty(4));
    rows.put(full(4));
    rows.add(full(5));
    rows.save(empty(5));
    rows.addBoxed(batch);

    Stream.concat(Stream.of(full(1), empty(2), full(3), full(4), empty(5)), batch.stream())
        .forEach(expected ->
            assertThat(rows.boxed(expected.id()))
                .usingRecursiveComparison()
                .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
                .isEqualTo(expected));
  }

  @OnEachEngine
  void timesKeepTheirMicrosecondsAndZonedOnesComeBackInUtc(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    ZoneId tokyo = ZoneId.of("Asia/Tokyo");

    rows.add(times(0, tokyo, 999));
    rows.addTimes(LongStream.range(1, 12).mapToObj(id -> times(id, tokyo, 999)).toList());

    LongStream.range(0, 12)
        .forEach(id -> assertThat(rows.times(id)).isEqualTo(times(id, ZoneOffset.UTC, 0)));
  }

  @OnEachEngine
  void aDecimalWithoutAPrecisionIsNeverRounded(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    var tiny = new BigDecimal("1e-31");
    var row = new Keyed(new SKU("tiny"), new UUID(0, 0), MOMENT, tiny, OS.LINUX);

    if (engine == Engine.MARIADB) {
      assertThatThrownBy(() -> rows.add(row)).isInstanceOf(InvalidValueException.class);
    } else {
      rows.add(row);
      assertThat(rows.keyed(row.sku(), row.uuid(), MOMENT, tiny)).containsExactly(row);
    }
  }

  @OnEachEngine
  void keysAndEnumsCompareByteForByte(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    var uuid = new UUID(-1, 1);
    List<SKU> keys = Stream.of("kim", "Kim", "KIM", "kim ", "kím").map(SKU::new).toList();

    for (SKU sku : keys) {
      for (OS os : OS.values()) {
        rows.add(new Keyed(sku, uuid, MOMENT, new BigDecimal("7.0"), os));
      }
    }

    for (SKU sku : keys) {
      assertThat(rows.keyed(sku, uuid, MOMENT, new BigDecimal("7.00")))
          .hasSize(2)
          .allMatch(row -> row.sku().equals(sku));
    }
  }

  @OnEachEngine
  void longTextKeepsItsLengthEvenWhereItIsNoVarchar(Engine engine) {
    Catalog.Rows rows = CATALOG.on(engine).rows();
    var row = new Wide(1, "x".repeat(20_000), "é".repeat(9_000), "");

    rows.add(row);

    assertThatThrownBy(() -> rows.lengthen(1)).isInstanceOf(DatabaseException.class);
    assertThat(rows.wide(1)).isEqualTo(row);
  }

  private static Boxed full(long id) {
    return new Boxed(
        id,
        true,
        (byte) -1,
        (short) 2,
        3,
        Long.MIN_VALUE,
        '\'',
        0.1f,
        -0.1,
        "NULL, \"{a}\" \\ 😀 " + "long ".repeat(20_000),
        new BigDecimal("12345678901234567890.123456789012345678901"),
        new BigDecimal("-9999999999.99"),
        new UUID(-1, 1),
        new byte[] {0, -128, 127, '\\'},
        "{\"a\": [1, null]}",
        OS.Linux,
        new SKU("A-1"),
        new Weight(new Grams(5)),
        URI.create("urn:a:b"),
        List.of("x", "y"));
  }

  private static Boxed empty(long id) {
    return new Boxed(
        id, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
        null, null, null, null, null);
  }

  private static Times times(long id, ZoneId zone, int nanos) {
    Instant moment = MOMENT.plusNanos(nanos);
    OffsetDateTime utc = moment.atOffset(ZoneOffset.UTC);
    return new Times(
        id,
        LocalDate.of(1582, 10, 10),
        utc.toLocalTime(),
        utc.toLocalDateTime(),
        moment,
        moment.atZone(zone).toOffsetDateTime(),
        moment.atZone(zone),
        utc.toLocalTime().atOffset(ZoneOffset.ofHours(-3)),
        Year.of(-44),
        YearMonth.of(2024, 2),
        MonthDay.of(2, 29),
        Duration.ofDays(400_000).plusNanos(1_000L + nanos),
        Period.of(1, -2, 3),
        ZoneId.of("Europe/Paris"),
        ZoneOffset.ofHoursMinutes(5, 45),
        DayOfWeek.FRIDAY);
  }
}
