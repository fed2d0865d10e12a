package io.shardsmith.admin.migrate;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Optional;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Connections to a node that are never used again, since a script can change any setting. */
final class MigrationConnections implements DataSource {
  private final AdminCluster cluster;
  private final Node node;
  private final Optional<String> directAddress;

  MigrationConnections(AdminCluster cluster, Node node) {
    this.cluster = cluster;
    this.node = node;
    // Flyway's lock belongs to a session, which a pooler may not keep.
    this.directAddress =
        node.run(Members::read)
            .find(node.number())
            .map(Member::directAddress)
            .filter(_ -> !cluster.config().urls().isEmpty());
  }

  @Override
  public Connection getConnection() {
    Optional<Endpoint> direct = directAddress.map(url -> cluster.connect(node.name(), url));
    Session session = direct.orElseGet(node::endpoint).borrow(Watch.NONE);
    Connection connection = session.lend((_, bare) -> bare);
    if (cluster.vendor().dialect() == Dialect.MARIADB) {
      // Scripts are written for the server's own mode, which is also how Flyway reads them.
      session.execute("set sql_mode = default");
    }
    return (Connection)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Connection.class},
            (_, method, arguments) -> {
              if (method.getName().equals("close")) {
                session.disconnect();
                session.close();
                direct.ifPresent(Endpoint::close);
                return null;
              }
              try {
                return method.invoke(connection, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  @Override
  public Connection getConnection(String user, String password) {
    return getConnection();
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter out) {}

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLException("it wraps nothing");
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
