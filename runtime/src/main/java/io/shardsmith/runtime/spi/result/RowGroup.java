package io.shardsmith.runtime.spi.result;

import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.spi.Conversions;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that make one result. Read as a {@link Row}, it is the first of them. */
public final class RowGroup implements Row {
  private final String method;
  private final List<StoredRow> rows;

  /** Makes a result from its rows. */
  @FunctionalInterface
  public interface Mapper<T extends @Nullable Object> {
    T map(RowGroup group) throws SQLException;
  }

  private RowGroup(String method, List<StoredRow> rows) {
    this.method = method;
    this.rows = rows;
  }

  public static RowGroup of(String method, List<StoredRow> rows) {
    return new RowGroup(method, rows);
  }

  /** A page with a result for each row. */
  public static <T extends @Nullable Object> Page<T> each(
      String method, Page<StoredRow> page, Mapper<T> mapper) {
    return page.<T>map(row -> of(method, List.of(row)).map(mapper));
  }

  /** A result for each row. */
  public <T extends @Nullable Object> List<T> each(Mapper<T> mapper) {
    return Conversions.<StoredRow, T>mapEach(rows, row -> of(method, List.of(row)).map(mapper));
  }

  /** A result for the rows that agree on these columns, in the order of each one's first row. */
  public <T extends @Nullable Object> List<T> eachDistinct(Mapper<T> mapper, int... columns) {
    Map<Object, List<StoredRow>> groups = new LinkedHashMap<>();
    for (StoredRow row : rows) {
      Object key = ValueKey.of(Arrays.stream(columns).mapToObj(row::get).toArray());
      groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
    }
    return Conversions.<List<StoredRow>, T>mapEach(
        groups.values(), group -> of(method, group).map(mapper));
  }

  /** The rows in which any of these columns is not null. */
  public RowGroup having(int... columns) {
    return of(
        method,
        rows.stream()
            .filter(row -> Arrays.stream(columns).anyMatch(column -> row.get(column) != null))
            .toList());
  }

  @Override
  public @Nullable Object get(int column, SqlType type) {
    return rows.getFirst().get(column);
  }

  @Override
  public String label(int column) {
    return rows.getFirst().label(column);
  }

  private <T extends @Nullable Object> T map(Mapper<T> mapper) {
    try {
      return mapper.map(this);
    } catch (ShardsmithException e) {
      throw e.initMethod(method);
    } catch (SQLException e) {
      throw new IllegalStateException("a stored row reads from no database", e);
    }
  }
}
