package io.shardsmith.benchmarks.contestant;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;

/** The usual steps of a JDBC call. */
public final class Jdbc {
  private Jdbc() {}

  public interface Binder {
    void bind(PreparedStatement statement) throws SQLException;
  }

  interface RowBinder<T> {
    void bind(PreparedStatement statement, T row) throws SQLException;
  }

  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  interface Work {
    void run(Connection connection) throws SQLException;
  }

  static UUID newId() {
    var random = ThreadLocalRandom.current();
    return new UUID(random.nextLong(), random.nextLong());
  }

  public static <T> List<T> list(DataSource node, String sql, Binder binder, Reader<T> reader) {
    try (Connection connection = node.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      binder.bind(statement);
      try (ResultSet result = statement.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (result.next()) {
          rows.add(reader.read(result));
        }
        return rows;
      }
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  public static int update(DataSource node, String sql, Binder binder) {
    try (Connection connection = node.getConnection()) {
      return update(connection, sql, binder);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  static int update(Connection connection, String sql, Binder binder) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      binder.bind(statement);
      return statement.executeUpdate();
    }
  }

  static <T> int[] batch(Connection connection, String sql, List<T> rows, RowBinder<T> binder)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (T row : rows) {
        binder.bind(statement, row);
        statement.addBatch();
      }
      return statement.executeBatch();
    }
  }

  /** The pool rolls back a connection that is closed without a commit. */
  static void inTransaction(DataSource node, Work work) {
    try (Connection connection = node.getConnection()) {
      connection.setAutoCommit(false);
      work.run(connection);
      connection.commit();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
