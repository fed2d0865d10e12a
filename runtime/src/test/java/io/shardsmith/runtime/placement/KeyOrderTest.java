package io.shardsmith.runtime.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyOrderTest {
  private static final Group WHOLE = group(SqlType.BIGINT);
  private static final Group CENTS =
      Group.ranged("g", Column.of("k", SqlType.DECIMAL).withDigits(18, 2));

  @Test
  void theTokensAreAStoredFormat() {
    assertThat(Tokens.of(WHOLE, Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);
    assertThat(Tokens.of(WHOLE, -1)).isEqualTo(-1);
    assertThat(Tokens.of(group(SqlType.SMALLINT), new Object[] {(short) 7})).isEqualTo(7);
    assertThat(Tokens.of(CENTS, new BigDecimal("-12.3"))).isEqualTo(-1230);
    assertThat(Tokens.of(group(SqlType.DATE), LocalDate.parse("2024-02-29"))).isEqualTo(19_782);
    assertThat(Tokens.of(group(SqlType.TIME), LocalTime.parse("01:00:00.000001999")))
        .isEqualTo(3_600_000_001L);
    assertThat(Tokens.of(group(SqlType.TIMESTAMP), LocalDateTime.parse("2024-02-29T00:00:01")))
        .isEqualTo(1_709_164_801_000_000L);
    assertThat(Tokens.of(group(SqlType.INSTANT), Instant.parse("1969-12-31T23:59:59.999999900Z")))
        .isEqualTo(-1);
  }

  @Test
  void equalKeysHaveOneToken() {
    assertThat(List.of(7, 7L, new BigDecimal("7.0"), new BigDecimal("7.000")))
        .allSatisfy(key -> assertThat(Tokens.of(CENTS, key)).isEqualTo(700));
    assertThatThrownBy(() -> Tokens.of(WHOLE, new Object[] {null}))
        .isInstanceOf(InvalidValueException.class);
  }

  @Test
  void boundsAdmitExactlyTheKeysThatMeetThem() {
    Route.Bounded all = Route.range(WHOLE);
    assertThat(span(all.atLeast(3).atMost(9).above(4).below(20))).isEqualTo("5..9");
    assertThat(span(all.above(decimal("-2.5")).below(decimal("2.5")))).isEqualTo("-2..2");
    assertThat(span(all.atLeast(decimal("-2.5")).atMost(decimal("2.5")))).isEqualTo("-2..2");
    assertThat(span(Route.range(CENTS).above(1).below(decimal("1.055")))).isEqualTo("101..105");
    assertThat(span(all.atLeast(decimal("1e-999999999")).below(2))).isEqualTo("1..1");
    assertThat(span(all.above(decimal("-1e999999999")).below(decimal("1e999999999"))))
        .isEqualTo(Long.MIN_VALUE + ".." + Long.MAX_VALUE);
    assertThat(
            List.of(
                all.above(Long.MAX_VALUE),
                all.below(Long.MIN_VALUE),
                all.atLeast(decimal("1e19")),
                all.atLeast(5).below(5),
                all.atMost(null)))
        .allSatisfy(route -> assertThat(KeyOrder.tokensOf(route)).isEmpty());
  }

  @Test
  void splitPointsGiveEachOwnerARunOfRanges() {
    Group group = Group.ranged("g", Column.of("k", SqlType.BIGINT), 10L, 20L, 30L);
    assertThat(KeyOrder.initialRanges(group, List.of("a", "b")))
        .containsExactly(
            new Range<>(Long.MIN_VALUE, 9, "a"),
            new Range<>(10, 19, "a"),
            new Range<>(20, 29, "b"),
            new Range<>(30, Long.MAX_VALUE, "b"));
    assertThat(KeyOrder.initialRanges(WHOLE, List.of("a", "b")))
        .containsExactly(new Range<>(Long.MIN_VALUE, Long.MAX_VALUE, "a"));
  }

  private static Group group(SqlType type) {
    return Group.ranged("g", Column.of("k", type));
  }

  private static BigDecimal decimal(String text) {
    return new BigDecimal(text);
  }

  private static String span(Route.Bounded route) {
    return KeyOrder.tokensOf(route).map(it -> it.first() + ".." + it.last()).orElse("none");
  }
}
