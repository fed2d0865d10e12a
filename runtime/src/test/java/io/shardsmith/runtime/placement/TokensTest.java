package io.shardsmith.runtime.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TokensTest {
  /** Rows store these, so a change here loses data. */
  @Test
  void tokensNeverChange() {
    assertThat(
            List.of(
                token(SqlType.BIGINT, 1L),
                token(SqlType.BIGINT, Long.MIN_VALUE),
                token(SqlType.TEXT, ""),
                token(SqlType.TEXT, "Köln 🙂"),
                token(SqlType.DECIMAL, new BigDecimal("-7.50")),
                token(SqlType.UUID, new UUID(1, -1)),
                token(SqlType.BINARY, new byte[] {0, -128}),
                token(SqlType.DATE, LocalDate.of(2024, 2, 29)),
                token(SqlType.TIME, LocalTime.of(1, 2, 3, 4000)),
                token(SqlType.TIMESTAMP, LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000)),
                token(SqlType.INSTANT, Instant.parse("2024-01-01T00:00:00.000001Z")),
                Tokens.of(Group.hashed("g", SqlType.TEXT, SqlType.INTEGER), new Object[] {"a", 1})))
        .containsExactly(
            -906549423298343949L,
            -5212322657076971306L,
            5238470482016868669L,
            -856251156668077964L,
            4820590184834381011L,
            5136578815179824132L,
            362135367052646446L,
            -7907072415494604925L,
            4648920849408253246L,
            2107690718283805564L,
            -130957059975051144L,
            -261393294934625277L);
  }

  @Test
  void equalValuesHaveEqualTokens() {
    assertThat(token(SqlType.BIGINT, -1L))
        .isEqualTo(token(SqlType.BIGINT, -1))
        .isEqualTo(token(SqlType.SMALLINT, (short) -1));
    assertThat(token(SqlType.DECIMAL, new BigDecimal("70.0")))
        .isEqualTo(token(SqlType.DECIMAL, new BigDecimal("7E+1")))
        .isEqualTo(token(SqlType.DECIMAL, 70));
    assertThat(token(SqlType.DECIMAL, new BigDecimal("0.00"))).isEqualTo(token(SqlType.DECIMAL, 0));
    assertThat(token(SqlType.INSTANT, Instant.ofEpochSecond(-1, 1999)))
        .isEqualTo(token(SqlType.INSTANT, Instant.ofEpochSecond(-1, 1000)));
  }

  @Test
  void aNullPartIsRefused() {
    Group group = Group.hashed("orders", SqlType.TEXT, SqlType.INTEGER);

    assertThatThrownBy(() -> Tokens.of(group, new Object[] {"a", null}))
        .isInstanceOf(InvalidValueException.class)
        .hasMessage("the shard key of orders is null");
  }

  @Test
  void aSaltableKeysTokensAreItsHashWithTheLowestByteOfTheIds() {
    Group group = Group.hashed("g", SqlType.BIGINT, SqlType.TEXT).withSubKey(1);
    Range<Group> span = Tokens.spanOf(group, 1L);

    assertThat(span).isEqualTo(new Range<>(-906549423298344192L, -906549423298343937L, group));
    assertThat(Tokens.of(group, new Object[] {1, "Köln 🙂"})).isEqualTo(span.first() + 116);
  }

  private static long token(SqlType type, Object key) {
    return Tokens.of(Group.hashed("g", type), key);
  }
}
