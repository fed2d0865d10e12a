package io.shardsmith.tests;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** In-memory H2 databases, which a proxy reaches through H2's TCP server. */
final class H2Server implements Server {
  static final H2Server INSTANCE = new H2Server();

  private org.h2.tools.@Nullable Server tcp;

  private H2Server() {}

  @Override
  public void create(String database, Collation collation) {
    String order = collation == Collation.LINGUISTIC ? "english" : "off";
    Jdbc.execute(url(database), "set db_close_delay -1", "set collation " + order);
  }

  @Override
  public void drop(String database) {
    Jdbc.execute(url(database), "shutdown immediately");
  }

  @Override
  public String url(String database) {
    return "jdbc:h2:mem:" + database;
  }

  @Override
  public synchronized InetSocketAddress address() {
    if (tcp == null) {
      try {
        tcp = org.h2.tools.Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
      } catch (SQLException e) {
        throw new IllegalStateException("Could not start H2's TCP server", e);
      }
    }
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), tcp.getPort());
  }

  @Override
  public String proxiedUrl(String database, int port) {
    return "jdbc:h2:tcp://127.0.0.1:" + port + "/mem:" + database;
  }

  @Override
  public WireReader newWireReader() {
    return new H2WireReader();
  }
}
