package io.shardsmith.runtime.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.InvalidCursorException;
import io.shardsmith.runtime.merge.PageCursor.Mark;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PageCursorTest {
  private static final int QUERY = 0x5eed;
  private static final PageCursor EVERY_TYPE =
      new PageCursor(
          true,
          List.of(
              new Mark(SqlType.BOOLEAN, true, true),
              new Mark(SqlType.SMALLINT, (short) -2, false),
              new Mark(SqlType.INTEGER, null, true),
              new Mark(SqlType.BIGINT, Long.MIN_VALUE, false),
              new Mark(SqlType.REAL, 0.1f, false),
              new Mark(SqlType.DOUBLE, Double.NaN, false),
              new Mark(SqlType.DECIMAL, new BigDecimal("7.00"), false),
              new Mark(SqlType.TEXT, "é😀", false),
              new Mark(SqlType.BINARY, new byte[] {-128}, false),
              new Mark(SqlType.UUID, new UUID(-1, 1), false),
              new Mark(SqlType.DATE, LocalDate.of(2026, 2, 3), false),
              new Mark(SqlType.TIME, LocalTime.of(4, 5, 6, 7000), false),
              new Mark(SqlType.TIMESTAMP, LocalDateTime.of(1969, 1, 1, 0, 0), false),
              new Mark(SqlType.INSTANT, Instant.ofEpochSecond(1, 1000), false)));

  /** Applications keep cursors in links and in their clients, so this must always be readable. */
  private static final String STORED =
      "AQAAXu0BAAEBAQEAAf_________-AgEAAwABgAAAAAAAAAAEAAE_uZmZoAAAAAUAAX_4AAAAAAAABgAB"
          + "AAAAAgAAAAICvAcAAQAAAAbDqfCfmIAIAAEAAAABgAkAAf__________AAAAAAAAAAEKAAEAAAAAAABQ"
          + "BwsAAQAAAANsi8CHDAAB______4ezIAAAAAADQABAAAAAAAAAAEAAAABDNNsSA";

  @Test
  void theFormatIsFixed() {
    assertThat(EVERY_TYPE.encode(QUERY)).isEqualTo(STORED);
    assertThat(PageCursor.decode(STORED, QUERY, 14))
        .usingRecursiveComparison()
        .withComparatorForType(Double::compare, Double.class)
        .isEqualTo(EVERY_TYPE);
  }

  @Test
  void theFingerprintIsFixed() {
    Select<Long> select =
        Select.of("Orders.all", Sql.of("select id from orders"), row -> row.getLong(1));
    assertThat(PageCursor.fingerprint(select, "")).isEqualTo(-1732421581);
  }

  @Test
  void anyCutOrChangedCharacterIsNoticed() {
    for (int i = 0; i < STORED.length() - 1; i++) {
      char other = STORED.charAt(i) == 'A' ? 'B' : 'A';
      assertDamaged(STORED.substring(0, i));
      assertDamaged(STORED.substring(0, i) + other + STORED.substring(i + 1));
    }
    assertDamaged("not a cursor!");
    assertDamaged(new PageCursor(false, EVERY_TYPE.marks().subList(0, 3)).encode(QUERY));
  }

  private static void assertDamaged(String cursor) {
    assertThatThrownBy(() -> PageCursor.decode(cursor, QUERY, 14))
        .isInstanceOf(InvalidCursorException.class)
        .hasMessageStartingWith("the cursor is damaged");
  }
}
