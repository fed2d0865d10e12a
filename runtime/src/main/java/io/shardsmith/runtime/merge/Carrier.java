package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

  /** Every column of a result. */
  static Carrier ofAll(MergeDialect dialect, Cursor result) throws SQLException {
    return of(dialect, result, first(result.resultSet().getMetaData().getColumnCount()));
  }

  /** The positions from 1 to {@code width}. */
  static List<Integer> first(int width) {
    var positions = new Integer[width];
    Arrays.setAll(positions, i -> i + 1);
    return Arrays.asList(positions);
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
