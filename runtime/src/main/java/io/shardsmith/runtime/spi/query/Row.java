package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The current row of a result, as stored values. Columns count from 1, as in JDBC. A method that
 * cannot return null throws {@link UnexpectedResultException} for SQL null.
 */
public interface Row {
  /** The stored value of this type, or null. */
  @Nullable Object get(int column, SqlType type) throws SQLException;

  /** The column's name, for errors. */
  String label(int column) throws SQLException;

  /** Finds the one column with this label, whatever its case and its underscores. */
  default int position(String label) throws SQLException {
    throw new UnsupportedOperationException("only a row from a driver is read by label");
  }

  /** This row, read so that a number which is not an integer of the wanted size throws. */
  default Row exact() {
    return new ExactRow(this);
  }

  default boolean getBoolean(int column) throws SQLException {
    return required(getBooleanOrNull(column), column);
  }

  default @Nullable Boolean getBooleanOrNull(int column) throws SQLException {
    return (Boolean) get(column, SqlType.BOOLEAN);
  }

  default short getShort(int column) throws SQLException {
    return required(getShortOrNull(column), column);
  }

  default @Nullable Short getShortOrNull(int column) throws SQLException {
    return (Short) get(column, SqlType.SMALLINT);
  }

  default int getInt(int column) throws SQLException {
    return required(getIntOrNull(column), column);
  }

  default @Nullable Integer getIntOrNull(int column) throws SQLException {
    return (Integer) get(column, SqlType.INTEGER);
  }

  default long getLong(int column) throws SQLException {
    return required(getLongOrNull(column), column);
  }

  default @Nullable Long getLongOrNull(int column) throws SQLException {
    return (Long) get(column, SqlType.BIGINT);
  }

  default float getFloat(int column) throws SQLException {
    return required(getFloatOrNull(column), column);
  }

  default @Nullable Float getFloatOrNull(int column) throws SQLException {
    return (Float) get(column, SqlType.REAL);
  }

  default double getDouble(int column) throws SQLException {
    return required(getDoubleOrNull(column), column);
  }

  default @Nullable Double getDoubleOrNull(int column) throws SQLException {
    return (Double) get(column, SqlType.DOUBLE);
  }

  default BigDecimal getDecimal(int column) throws SQLException {
    return required(getDecimalOrNull(column), column);
  }

  default @Nullable BigDecimal getDecimalOrNull(int column) throws SQLException {
    return (BigDecimal) get(column, SqlType.DECIMAL);
  }

  default String getString(int column) throws SQLException {
    return required(getStringOrNull(column), column);
  }

  default @Nullable String getStringOrNull(int column) throws SQLException {
    return (String) get(column, SqlType.TEXT);
  }

  default byte[] getBytes(int column) throws SQLException {
    return required(getBytesOrNull(column), column);
  }

  default byte @Nullable [] getBytesOrNull(int column) throws SQLException {
    return (byte[]) get(column, SqlType.BINARY);
  }

  default UUID getUuid(int column) throws SQLException {
    return required(getUuidOrNull(column), column);
  }

  default @Nullable UUID getUuidOrNull(int column) throws SQLException {
    return (UUID) get(column, SqlType.UUID);
  }

  default LocalDate getDate(int column) throws SQLException {
    return required(getDateOrNull(column), column);
  }

  default @Nullable LocalDate getDateOrNull(int column) throws SQLException {
    return (LocalDate) get(column, SqlType.DATE);
  }

  default LocalTime getTime(int column) throws SQLException {
    return required(getTimeOrNull(column), column);
  }

  default @Nullable LocalTime getTimeOrNull(int column) throws SQLException {
    return (LocalTime) get(column, SqlType.TIME);
  }

  default LocalDateTime getTimestamp(int column) throws SQLException {
    return required(getTimestampOrNull(column), column);
  }

  default @Nullable LocalDateTime getTimestampOrNull(int column) throws SQLException {
    return (LocalDateTime) get(column, SqlType.TIMESTAMP);
  }

  default Instant getInstant(int column) throws SQLException {
    return required(getInstantOrNull(column), column);
  }

  default @Nullable Instant getInstantOrNull(int column) throws SQLException {
    return (Instant) get(column, SqlType.INSTANT);
  }

  private <T> T required(@Nullable T value, int column) throws SQLException {
    if (value == null) {
      throw new UnexpectedResultException(
          "column " + label(column) + " is null; mark the result @Nullable if that is expected");
    }
    return value;
  }
}
