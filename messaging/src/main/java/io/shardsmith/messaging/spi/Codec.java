package io.shardsmith.messaging.spi;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.UnexpectedResultException;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.Fit;
import io.shardsmith.runtime.value.ValueCodec;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a record into bytes and back. The bytes are a stored format: the name, the type and the
 * value of each component that is not null. So components may be reordered, and a nullable one
 * added or removed, while bytes of the earlier record are still stored.
 *
 * @param components named as in the record
 * @param values gives their stored values
 * @param reader makes the record from a row of them
 */
public record Codec<T>(
    List<Column> components, Function<T, @Nullable Object[]> values, RowMapper<T> reader) {
  private static final int MOST_BYTES = 64 * 1024;
  private static final List<SqlType> INTEGERS =
      List.of(SqlType.SMALLINT, SqlType.INTEGER, SqlType.BIGINT);

  /** The record's stored values, which have been checked. */
  @Nullable Object[] valuesOf(@Nullable T record) {
    if (record == null) {
      throw new InvalidValueException("the record is null");
    }
    @Nullable Object[] stored = values.apply(record);
    Arrays.setAll(stored, i -> Fit.check(stored[i], components.get(i)));
    return stored;
  }

  byte[] encode(@Nullable Object[] stored) {
    byte[] bytes =
        ValueCodec.toBytes(out -> {
          for (int i = 0; i < stored.length; i++) {
            Column component = components.get(i);
            Object value = stored[i];
            if (value != null) {
              ValueCodec.write(out, SqlType.TEXT, component.name());
              ValueCodec.write(out, SqlType.TEXT, component.type().name());
              ValueCodec.write(out, component.type(), value);
            }
          }
        });
    if (bytes.length > MOST_BYTES) {
      throw new InvalidValueException(
          "the record takes " + bytes.length + " bytes, and the limit is " + MOST_BYTES);
    }
    return bytes;
  }

  T decode(byte[] bytes) throws SQLException {
    var found = new HashMap<String, Map.Entry<SqlType, Object>>();
    for (var in = ByteBuffer.wrap(bytes); in.hasRemaining(); ) {
      var name = (String) ValueCodec.read(in, SqlType.TEXT);
      SqlType type = SqlType.valueOf((String) ValueCodec.read(in, SqlType.TEXT));
      found.put(name, Map.entry(type, ValueCodec.read(in, type)));
    }
    return reader.map(
        new Row() {
          @Override
          public @Nullable Object get(int column, SqlType wanted) {
            Map.Entry<SqlType, Object> stored = found.get(label(column));
            if (stored != null && !holds(wanted, stored.getKey())) {
              throw new UnexpectedResultException(
                  "component %s was stored as %s, and is now %s"
                      .formatted(label(column), stored.getKey(), wanted));
            }
            return stored == null ? null : Fit.widen(wanted, stored.getValue());
          }

          @Override
          public String label(int column) {
            return components.get(column - 1).name();
          }
        });
  }

  private static boolean holds(SqlType wanted, SqlType stored) {
    return wanted == stored
        || (INTEGERS.contains(stored) && INTEGERS.indexOf(wanted) > INTEGERS.indexOf(stored));
  }
}
