package io.shardsmith.tests;

import static java.time.ZoneOffset.UTC;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The oracle's own conversions between Java values and JDBC's. */
record JavaValues(Engine engine) {

  static List<String> columnsOf(Class<?> record) {
    return Arrays.stream(record.getRecordComponents())
        .map(component -> component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))
        .toList();
  }

  static @Nullable Object[] componentsOf(Record record) {
    RecordComponent[] components = record.getClass().getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    try {
      for (int i = 0; i < values.length; i++) {
        Method accessor = components[i].getAccessor();
        accessor.setAccessible(true);
        values[i] = accessor.invoke(record);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Could not read " + record.getClass(), e);
    }
    return values;
  }

  @Nullable Object toJdbc(@Nullable Object value) {
    return switch (value) {
      case Enum<?> constant -> constant.name();
      case Record single -> toJdbc(componentsOf(single)[0]);
      case Instant instant when engine == Engine.MARIADB -> LocalDateTime.ofInstant(instant, UTC);
      case Instant instant -> instant.atOffset(UTC);
      case UUID id when engine == Engine.MARIADB ->
          ByteBuffer.allocate(16)
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits())
              .array();
      case null, default -> value;
    };
  }

  <T> @Nullable T readRow(ResultSet row, Class<T> type) throws SQLException {
    if (!type.isRecord()) {
      return type.cast(read(row, 1, type));
    }
    List<String> columns = columnsOf(type);
    RecordComponent[] components = type.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = read(row, row.findColumn(columns.get(i)), components[i].getType());
    }
    return construct(type, values);
  }

  private @Nullable Object read(ResultSet row, int column, Class<?> declared) throws SQLException {
    Class<?> type = MethodType.methodType(declared).wrap().returnType();
    if (row.getObject(column) == null) {
      return null;
    } else if (type.isRecord()) {
      return construct(type, read(row, column, type.getRecordComponents()[0].getType()));
    } else if (type.isEnum()) {
      String name = row.getString(column);
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(name))
          .findFirst()
          .orElseThrow();
    } else if (type == Instant.class) {
      return engine == Engine.MARIADB
          ? row.getObject(column, LocalDateTime.class).toInstant(UTC)
          : row.getObject(column, OffsetDateTime.class).toInstant();
    } else if (type == UUID.class && engine == Engine.MARIADB) {
      ByteBuffer bytes = ByteBuffer.wrap(row.getBytes(column));
      return new UUID(bytes.getLong(), bytes.getLong());
    }
    // PostgreSQL's getObject(column, type) converts nothing, where the typed getters do.
    return switch (type.getSimpleName()) {
      case "Boolean" -> row.getBoolean(column);
      case "Short" -> row.getShort(column);
      case "Integer" -> row.getInt(column);
      case "Long" -> row.getLong(column);
      case "Float" -> row.getFloat(column);
      case "Double" -> row.getDouble(column);
      case "String" -> row.getString(column);
      case "byte[]" -> row.getBytes(column);
      default -> type == BigDecimal.class ? row.getBigDecimal(column) : row.getObject(column, type);
    };
  }

  /** Calls a record's canonical constructor. */
  private static <T> T construct(Class<T> record, @Nullable Object... values) {
    try {
      Constructor<T> constructor =
          record.getDeclaredConstructor(
              Arrays.stream(record.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Could not make " + record, e);
    }
  }
}
