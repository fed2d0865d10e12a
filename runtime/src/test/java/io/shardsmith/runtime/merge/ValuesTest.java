package io.shardsmith.runtime.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void floatsAreOrderedAsInADatabase() {
    assertThat(Values.compare(-0.0, 0.0)).isZero();
    assertThat(Values.compare(-0.0f, 0.0f)).isZero();
    assertThat(Values.compare(Double.NaN, Double.NaN)).isZero();
    assertThat(Values.compare(Double.NaN, Double.POSITIVE_INFINITY)).isPositive();
  }

  @Test
  void longsAndDecimalsKeepAllTheirDigits() {
    assertThat(Values.compare(Long.MAX_VALUE - 1, Long.MAX_VALUE)).isNegative();
    assertThat(Values.compare(new BigDecimal("7.0"), new BigDecimal("7.00"))).isZero();
  }

  @Test
  void textIsOrderedByCodePoint() {
    assertThat(Values.compare("ﬁ", "😀")).isNegative();
    assertThat(Values.compare("😀", "😁")).isNegative();
    assertThat(Values.compare("a", "a ")).isNegative();
  }

  @Test
  void aConversionThatLosesAnythingIsLeftToTheDatabase() {
    assertThat(Values.convert(new BigDecimal("3.00"), SqlType.DECIMAL, SqlType.INTEGER))
        .isEqualTo(3);
    assertThatThrownBy(() -> Values.convert(new BigDecimal("3.5"), SqlType.DECIMAL, SqlType.BIGINT))
        .isInstanceOf(Inexact.class);
    assertThatThrownBy(() -> Values.convert(1L << 40, SqlType.BIGINT, SqlType.INTEGER))
        .isInstanceOf(Inexact.class);
  }
}
