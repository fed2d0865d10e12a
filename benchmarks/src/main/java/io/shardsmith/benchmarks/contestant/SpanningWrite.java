package io.shardsmith.benchmarks.contestant;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToLongFunction;

/** A transaction on each node that a write uses. They commit only when all have succeeded. */
final class SpanningWrite implements AutoCloseable {
  interface Part<T> {
    void write(Connection connection, List<T> rows) throws SQLException;
  }

  private final Pools pools;
  private final Queue<Connection> open = new ConcurrentLinkedQueue<>();

  SpanningWrite(Pools pools) {
    this.pools = pools;
  }

  <T> void write(List<T> rows, ToLongFunction<T> key, Part<T> part) {
    FanOut.map(
        JdbcContestant.byNode(pools, rows, key).entrySet(),
        own -> {
          try {
            Connection connection = pools.nodes().get(own.getKey()).getConnection();
            open.add(connection);
            connection.setAutoCommit(false);
            part.write(connection, own.getValue());
            return connection;
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  void commit() {
    FanOut.map(open, connection -> run(connection, Connection::commit));
  }

  @Override
  public void close() {
    open.forEach(connection -> run(connection, Connection::close));
  }

  private static Connection run(Connection connection, Jdbc.Work work) {
    try {
      work.run(connection);
      return connection;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
