package io.shardsmith.tests.citus;

import io.shardsmith.runtime.ClusterConfig;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A new schema on the Citus coordinator that {@code -Dcitus.url} names. Closing it drops that. */
public final class Coordinator implements AutoCloseable {
  public static final String PROPERTY = "citus.url";

  private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");

  public Coordinator() {
    rows("create schema " + schema);
  }

  public String url() {
    String given = System.getProperty(PROPERTY);
    return given + (given.contains("?") ? "&" : "?") + "currentSchema=" + schema;
  }

  public ClusterConfig config() {
    return ClusterConfig.ofUrls(url()).withCitus();
  }

  /** Runs plain SQL, and returns the first column of its rows. */
  List<String> rows(String sql) {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      var values = new ArrayList<String>();
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  @Override
  public void close() {
    rows("drop schema " + schema + " cascade");
  }
}
