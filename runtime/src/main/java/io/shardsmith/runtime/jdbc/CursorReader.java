package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.spi.query.RowMapper;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a whole result. The cursor is closed afterwards. */
@FunctionalInterface
public interface CursorReader<R extends @Nullable Object> {
  R read(Cursor rows) throws SQLException;

  /** Maps every row. */
  static <T extends @Nullable Object> CursorReader<List<T>> all(RowMapper<T> mapper) {
    return first(Integer.MAX_VALUE, mapper);
  }

  /** Maps the first rows. */
  static <T extends @Nullable Object> CursorReader<List<T>> first(int count, RowMapper<T> mapper) {
    return rows -> {
      var mapped = new ArrayList<T>(Math.min(count, 10));
      while (mapped.size() < count && rows.next()) {
        mapped.add(mapper.map(rows));
      }
      return mapped;
    };
  }
}
