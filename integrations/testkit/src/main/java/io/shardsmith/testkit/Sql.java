package io.shardsmith.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A connection of the testkit's own, past Shardsmith. */
final class Sql implements AutoCloseable {
  private final Connection connection;

  Sql(String url) {
    try {
      connection = DriverManager.getConnection(url);
    } catch (SQLException e) {
      throw new IllegalStateException("the testkit could not connect to " + url, e);
    }
  }

  /**
   * Returns how many rows the first statement changed. It tries again after a deadlock with the
   * clients' background work.
   */
  int execute(String sql) {
    while (true) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
        return statement.getUpdateCount();
      } catch (SQLException e) {
        if (!"40001".equals(e.getSQLState()) && !"40P01".equals(e.getSQLState())) {
          throw new IllegalStateException("the testkit could not run " + sql, e);
        }
      }
    }
  }

  /** The first column of each row. */
  <T> List<T> list(Class<T> type, String query) {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      var values = new ArrayList<T>();
      while (rows.next()) {
        values.add(rows.getObject(1, type));
      }
      return values;
    } catch (SQLException e) {
      throw new IllegalStateException("the testkit could not run " + query, e);
    }
  }

  long number(String query) {
    return list(Long.class, query).getFirst();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException("the testkit could not close its connection", e);
    }
  }
}
