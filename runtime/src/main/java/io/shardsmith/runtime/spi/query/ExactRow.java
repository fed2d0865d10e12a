package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads integers from columns of unknown type, which a driver would cut to fit. */
record ExactRow(Row row) implements Row {

  @Override
  public @Nullable Object get(int column, SqlType type) throws SQLException {
    if (type != SqlType.SMALLINT && type != SqlType.INTEGER && type != SqlType.BIGINT) {
      return row.get(column, type);
    }
    Object value = row.get(column, SqlType.DECIMAL);
    if (!(value instanceof BigDecimal number)) {
      return value;
    }
    try {
      return switch (type) {
        case SMALLINT -> Short.valueOf(number.shortValueExact());
        case INTEGER -> Integer.valueOf(number.intValueExact());
        default -> Long.valueOf(number.longValueExact());
      };
    } catch (ArithmeticException _) {
      throw new UnexpectedResultException(
          "column " + label(column) + " has a fraction or is too large; read it as a BigDecimal");
    }
  }

  @Override
  public String label(int column) throws SQLException {
    return row.label(column);
  }
}
