package io.shardsmith.tests;

import static java.lang.reflect.Proxy.newProxyInstance;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plain JDBC on one database, with none of Shardsmith's code in between. Holding all the rows of a
 * cluster, it gives the answers that the cluster must give. Parameters are written {@code ?}.
 */
public final class Oracle implements AutoCloseable {
  private final Connection connection;
  private final JavaValues values;

  Oracle(TestDatabase database) {
    try {
      connection = database.connect();
    } catch (SQLException e) {
      throw new IllegalStateException("Could not connect to " + database, e);
    }
    values = new JavaValues(database.engine());
    if (database.engine() == Engine.MARIADB) {
      // The mode of Shardsmith's own pools, so that one text means one thing on both sides.
      update(
          "set sql_mode = concat(@@sql_mode,"
              + " ',PIPES_AS_CONCAT,ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES')");
    }
  }

  /**
   * Each row as a record, matched by snake_case column name, or as the scalar in its one column.
   */
  public <T> List<T> list(Class<T> type, String sql, @Nullable Object... arguments) {
    return query(sql, arguments, row -> values.readRow(row, type));
  }

  /** An implementation of a repository's {@code @Query} methods that sends their text here. */
  public <R> R repository(Class<R> type) {
    return type.cast(
        newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new OracleRepository(this, type)));
  }

  /** The text of a repository's {@code @Query} methods, by their names. */
  public static Map<String, String> queriesOf(Class<?> repository) {
    return OracleRepository.queriesOf(repository);
  }

  /** Each row as the objects that the driver gives. */
  public List<List<@Nullable Object>> rows(String sql, @Nullable Object... arguments) {
    return query(
        sql,
        arguments,
        row -> {
          List<@Nullable Object> columns = new ArrayList<>();
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            columns.add(row.getObject(i));
          }
          return columns;
        });
  }

  /** Runs a write or DDL, and returns the count of rows. */
  public int update(String sql, @Nullable Object... arguments) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, arguments);
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  /** Inserts records into a table that has a snake_case column for each component. */
  public void insert(String table, List<? extends Record> rows) {
    if (rows.isEmpty()) {
      return;
    }
    List<String> columns = JavaValues.columnsOf(rows.getFirst().getClass());
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    String sql =
        "insert into %s (%s) values (%s)".formatted(table, String.join(", ", columns), marks);
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Record row : rows) {
        bind(statement, JavaValues.componentsOf(row));
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private interface RowReader<T> {
    @Nullable T read(ResultSet row) throws SQLException;
  }

  private <T> List<T> query(String sql, @Nullable Object[] arguments, RowReader<T> reader) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, arguments);
      List<T> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          rows.add(reader.read(result));
        }
      }
      return rows;
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  private void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, values.toJdbc(arguments[i]));
    }
  }

  private static IllegalStateException failed(String sql, SQLException cause) {
    return new IllegalStateException("The oracle could not run " + sql, cause);
  }
}
