package io.shardsmith.runtime.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.shardsmith.runtime.NodeHealth;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Lends a data source's connections in auto-commit mode, and gives them back as it found them. */
final class Pool {
  private static final System.Logger LOG = System.getLogger(Pool.class.getName());

  private final DataSource source;
  private final @Nullable HikariPool hikari;
  private final boolean autoCommits;
  private final int isolation;

  /** Takes {@code sample} as typical of the source's connections. */
  Pool(DataSource source, Connection sample) throws SQLException {
    this.source = source;
    // A subclass or a wrapper may do work of its own in getConnection, so it is not bypassed.
    this.hikari =
        source.getClass() == HikariDataSource.class
            ? (HikariPool) ((HikariDataSource) source).getHikariPoolMXBean()
            : null;
    this.autoCommits = sample.getAutoCommit();
    this.isolation = sample.getTransactionIsolation();
  }

  /**
   * Returns null if every connection stayed busy for that long. A source other than HikariCP's
   * waits as long as it likes.
   */
  @Nullable Connection tryBorrow(long millis) throws SQLException {
    Connection connection;
    try {
      connection = hikari == null ? source.getConnection() : hikari.getConnection(millis);
    } catch (SQLTransientConnectionException timeout) {
      if (hikari != null && !isDown(hikari, timeout)) {
        return null;
      }
      throw timeout;
    }
    if (!autoCommits) {
      try {
        connection.setAutoCommit(true);
      } catch (SQLException e) {
        release(connection, true);
        throw e;
      }
    }
    return connection;
  }

  /** HikariCP gives its latest failure to connect as the cause of a timeout. */
  private static boolean isDown(HikariPool hikari, SQLException timeout) {
    return timeout.getCause() != null
        && (hikari.getTotalConnections() == 0
            || String.valueOf(timeout.getSQLState()).startsWith("08"));
  }

  Optional<NodeHealth.Pool> usage() {
    return Optional.ofNullable(hikari)
        .map(pool ->
            new NodeHealth.Pool(
                pool.getActiveConnections(),
                pool.getIdleConnections(),
                pool.getThreadsAwaitingConnection(),
                ((HikariDataSource) source).getMaximumPoolSize()));
  }

  void begin(Connection connection) throws SQLException {
    if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    connection.setAutoCommit(false);
  }

  void end(Connection connection) throws SQLException {
    connection.setAutoCommit(true);
    if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
      connection.setTransactionIsolation(isolation);
    }
  }

  /** Gives a connection back. One that is {@code retired} is closed, which rolls it back. */
  void release(Connection connection, boolean retired) {
    try (connection) {
      if (retired) {
        discard(connection);
      } else if (!autoCommits) {
        connection.setAutoCommit(false);
      }
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "close failed with SQL state {0}", e.getSQLState());
    } catch (RuntimeException e) {
      // HikariCP's close fails on a null if its own thread has just let go of the connection.
      LOG.log(System.Logger.Level.DEBUG, "close failed", e);
    }
  }

  private void discard(Connection connection) throws SQLException {
    abort(connection);
    if (hikari != null) {
      hikari.evictConnection(connection);
    } else if (!connection.isClosed() && !connection.getAutoCommit()) {
      // Not every driver can abort, and not every pool rolls back.
      connection.rollback();
    }
  }

  /** Closes the driver's own connection, so that no pool rolls it back first. */
  static void disconnect(Connection connection) {
    try {
      connection.unwrap(Connection.class).close();
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "close failed with SQL state {0}", e.getSQLState());
    }
  }

  static void abort(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "abort failed with SQL state {0}", e.getSQLState());
    }
  }
}
