package io.shardsmith.tests.soak;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A database server of a soak's own, which keeps its data and its port through a crash. */
interface SoakServer extends AutoCloseable {
  /** The URL of a new database. */
  String createDatabase(String name) throws SQLException;

  /** Stops with no warning, and starts again through crash recovery. */
  void crash() throws IOException, InterruptedException;

  void cutConnections() throws SQLException;

  long preparedTransactions() throws SQLException;

  long connections() throws SQLException;

  @Override
  void close() throws IOException;

  static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** The last column of each row. */
  static List<String> query(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      var values = new ArrayList<String>();
      ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        values.add(rows.getString(rows.getMetaData().getColumnCount()));
      }
      return values;
    }
  }

  static void awaitAnswer(String url) {
    Rig.await(
        url + " answers",
        () -> {
          try {
            return !query(url, "select 1").isEmpty();
          } catch (SQLException _) {
            return false;
          }
        });
  }
}
