package io.shardsmith.tests.tenant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.access.TypedKey;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedKeyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGINT    | ' 1,234,567 '                          | 1234567
          BIGINT    | -9223372036854775808                   | -9223372036854775808
          INTEGER   | +007                                   | 7
          SMALLINT  | 32_000                                 | 32000
          DECIMAL   | 7.50                                   | 7.50
          TEXT      | ' Kim, 007 '                           | ' Kim, 007 '
          BINARY    | 0x00FF                                 | 00ff
          UUID      | {F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6} | f81d4fae-7dec-11d0-a765-00a0c91e6bf6
          UUID      | f81d4fae7dec11d0a76500a0c91e6bf6       | f81d4fae-7dec-11d0-a765-00a0c91e6bf6
          DATE      | 2026-03-01                             | 2026-03-01
          TIME      | 14:30                                  | 14:30
          TIMESTAMP | 2026-03-01 14:30:00.123456789          | 2026-03-01T14:30:00.123456
          INSTANT   | 2026-03-01 23:30:00+09                 | 2026-03-01T14:30:00Z
          INSTANT   | 2026-03-01t14:30z                      | 2026-03-01T14:30:00Z
          """)
  void readsAValueAsItIsTyped(SqlType type, String typed, String expected) {
    Object value = TypedKey.valueOf(Column.of("k", type), typed);

    assertThat(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BIGINT    | 1.234               | a whole number
          BIGINT    | 12,34               | a whole number
          INTEGER   | 3000000000          | fits a column of type integer
          DECIMAL   | 1,234               | a point and no commas
          DECIMAL   | 1e999999999         | a point and no commas
          UUID      | 1-1-1-1-1           | 32 hexadecimal digits
          DATE      | 01/02/2024          | the year first
          DATE      | +12026-03-01        | outside the years
          TIMESTAMP | 2024-01-02T03:04Z   | no zone
          INSTANT   | 2024-01-02 03:04:05 | with an offset
          """)
  void refusesWhatItWouldHaveToGuess(SqlType type, String typed, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TypedKey.valueOf(Column.of("k", type), typed))
        .withMessageStartingWith("the key's k ")
        .withMessageContaining(cause)
        .withMessageNotContaining(typed);
  }

  @Test
  void takesStoredValuesFromJava() {
    TenantKey key =
        TenantKey.of(
            "t", new BigDecimal("1E+3"), ZonedDateTime.parse("2026-03-01T23:30+09:00[Asia/Tokyo]"));

    assertThat(key.parts().getFirst()).isEqualTo("1000");
    assertThat(TypedKey.valueOf(Column.of("k", SqlType.INSTANT), key.parts().getLast()))
        .hasToString("2026-03-01T14:30:00Z");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TenantKey.of("t", Optional.of("kim")))
        .withMessageContaining("give the value that is stored");
  }
}
