package io.shardsmith.runtime.spi.result;

import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A copy of a row's stored values. Nothing can change it, so many callers can share it. */
public final class StoredRow {
  private final @Nullable Object[] values;

  /** The labels of the columns that are null, which are the only ones that errors name. */
  private final Map<Integer, String> nullLabels;

  private StoredRow(@Nullable Object[] values, Map<Integer, String> nullLabels) {
    this.values = values;
    this.nullLabels = nullLabels;
  }

  /**
   * Copies the current row.
   *
   * @param types of the columns in order, with null for one that is not needed
   */
  public static StoredRow copyOf(Row row, @Nullable SqlType... types) throws SQLException {
    @Nullable Object[] values = new Object[types.length];
    Map<Integer, String> nullLabels = new HashMap<>();
    for (int column = 1; column <= types.length; column++) {
      SqlType type = types[column - 1];
      if (type != null) {
        values[column - 1] = row.get(column, type);
        if (values[column - 1] == null) {
          nullLabels.put(column, row.label(column));
        }
      }
    }
    return new StoredRow(values, Map.copyOf(nullLabels));
  }

  @Nullable Object get(int column) {
    Object value = values[column - 1];
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }

  String label(int column) {
    return nullLabels.getOrDefault(column, String.valueOf(column));
  }
}
