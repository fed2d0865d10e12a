package io.shardsmith.tests.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** A PostgreSQL server behind the {@code pgbouncer} that is on the path, in transaction mode. */
final class PooledServer implements SoakServer {
  private final CrashableServer server;
  private final int port = SoakServer.freePort();
  private final Process pooler;

  PooledServer(Path folder) throws IOException {
    this.server = new CrashableServer(folder);
    Path settings =
        Files.writeString(
            folder.resolveSibling(folder.getFileName() + ".ini"),
            """
            [databases]
            * = host=127.0.0.1 port=%d user=postgres
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            default_pool_size = 40
            max_client_conn = 500
            server_login_retry = 1
            ignore_startup_parameters = extra_float_digits
            """
                .formatted(server.port(), port));
    // It refuses to run as root.
    String user = System.getProperty("user.name").replace("root", "nobody");
    this.pooler =
        new ProcessBuilder("pgbouncer", "-u", user, settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolveSibling(folder.getFileName() + ".log").toFile())
            .start();
    SoakServer.awaitAnswer(url("postgres"));
  }

  /** Before 1.21, PgBouncer cannot carry named prepared statements. */
  private String url(String database) {
    return "jdbc:postgresql://127.0.0.1:"
        + port
        + "/"
        + database
        + "?user=postgres&prepareThreshold=0";
  }

  @Override
  public String createDatabase(String name) throws SQLException {
    server.createDatabase(name);
    return url(name);
  }

  @Override
  public void crash() throws IOException, InterruptedException {
    server.crash();
  }

  @Override
  public void cutConnections() throws SQLException {
    server.cutConnections();
  }

  @Override
  public long preparedTransactions() throws SQLException {
    return server.preparedTransactions();
  }

  @Override
  public long connections() throws SQLException {
    return server.connections();
  }

  @Override
  public void close() throws IOException {
    pooler.destroyForcibly();
    server.close();
  }
}
