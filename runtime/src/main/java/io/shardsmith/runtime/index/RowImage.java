package io.shardsmith.runtime.index;

import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as it was before or after a write. One that was read from its node has only the columns
 * that upkeep needs: the primary key, and those in global indexes.
 */
public record RowImage(List<Column> columns, List<@Nullable Object> values, long token) {
  public @Nullable Object[] valuesOf(List<Column> wanted) {
    @Nullable Object[] picked = new Object[wanted.size()];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values.get(columns.indexOf(wanted.get(i)));
    }
    return picked;
  }

  /** Reads these columns from a result, starting at {@code first}. */
  public static @Nullable Object[] read(Row row, int first, List<Column> columns)
      throws SQLException {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = row.get(first + i, columns.get(i).type());
    }
    return values;
  }

  /** Reads these columns, and the token that follows them. */
  public static RowImage withToken(Row row, List<Column> columns) throws SQLException {
    return new RowImage(
        columns, Arrays.asList(read(row, 1, columns)), row.getLong(columns.size() + 1));
  }

  public static List<@Nullable Object[]> primaryKeys(Table table, List<RowImage> rows) {
    return rows.stream().map(row -> row.valuesOf(table.primaryKey())).toList();
  }

  /** A test for these primary keys. */
  public static InList keyList(Table table, List<@Nullable Object[]> primaryKeys) {
    return InList.in(
        primaryKeys, table.primaryKey().stream().map(Column::type).toArray(SqlType[]::new));
  }
}
