package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a result as values that can be sent back to a database. */
record Carrier(List<Integer> columns, List<ColumnType> types)
    implements RowMapper<@Nullable Object[]> {

  static Carrier of(MergeDialect dialect, Cursor result, List<Integer> columns)
      throws SQLException {
    ResultSetMetaData described = result.resultSet().getMetaData();
    var types = new ArrayList<ColumnType>();
    for (int column : columns) {
      types.add(dialect.typeOf(described, column));
    }
    return new Carrier(columns, types);
  }

  /** The positions from 1 to {@code width}. */
  static List<Integer> first(int width) {
    return IntStream.rangeClosed(1, width).boxed().toList();
  }

  @Override
  public @Nullable Object[] map(Row row) throws SQLException {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = row.get(columns.get(i), types.get(i).carried());
    }
    return values;
  }
}
