package io.shardsmith.jooq;

import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Converter;
import org.jooq.Param;
import org.jspecify.annotations.Nullable;

/**
 * A value of a condition. It is always bound, even if jOOQ was asked to inline it.
 *
 * @param inferred whether the server takes its type from what it is compared with
 */
record StoredValue(SqlType type, @Nullable Object value, boolean inferred) implements Fragment {
  private static final Map<Class<?>, SqlType> TYPES =
      Map.ofEntries(
          Map.entry(Boolean.class, SqlType.BOOLEAN),
          Map.entry(Short.class, SqlType.SMALLINT),
          Map.entry(Integer.class, SqlType.INTEGER),
          Map.entry(Long.class, SqlType.BIGINT),
          Map.entry(Float.class, SqlType.REAL),
          Map.entry(Double.class, SqlType.DOUBLE),
          Map.entry(BigDecimal.class, SqlType.DECIMAL),
          Map.entry(String.class, SqlType.TEXT),
          Map.entry(byte[].class, SqlType.BINARY),
          Map.entry(UUID.class, SqlType.UUID),
          Map.entry(LocalDate.class, SqlType.DATE),
          Map.entry(LocalTime.class, SqlType.TIME),
          Map.entry(LocalDateTime.class, SqlType.TIMESTAMP),
          Map.entry(Instant.class, SqlType.INSTANT));

  /** Nothing if no column could hold the value. */
  static <T> Optional<StoredValue> of(Param<T> param) {
    Converter<?, T> converter = param.getDataType().getConverter();
    return Optional.ofNullable(TYPES.get(converter.fromType()))
        .map(type -> new StoredValue(type, converter.to(param.getValue()), false));
  }

  /** This text as a JSON column or one of a vendor's type needs it. */
  StoredValue comparedWith(Column column) {
    return new StoredValue(
        column.type() == SqlType.JSON ? SqlType.JSON : type, value, column.vendorTyped());
  }

  @Override
  public void writeTo(SqlWriter out) {
    if (inferred) {
      out.text("?").inferred((String) value);
    } else {
      out.bind(type, value);
    }
  }
}
