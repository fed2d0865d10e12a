package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** A PostgreSQL server of a soak's own, which keeps its data and its port through a crash. */
final class CrashableServer implements AutoCloseable {
  private final Path data;
  private EmbeddedPostgres postgres;

  CrashableServer(Path data) throws IOException {
    this.data = data;
    this.postgres = start(0);
  }

  private EmbeddedPostgres start(int port) throws IOException {
    return EmbeddedPostgres.builder()
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setPort(port)
        .setLocaleConfig("locale", "C")
        // A commit must outlive the server's processes, though not the machine.
        .setServerConfig("synchronous_commit", "on")
        .setServerConfig("max_prepared_transactions", "200")
        .setPGStartupWait(Duration.ofMinutes(5))
        .start();
  }

  /** The URL of a new database. */
  String createDatabase(String name) throws SQLException {
    execute("create database " + name);
    return postgres.getJdbcUrl("postgres", name);
  }

  /** Stops in immediate mode, and starts again through crash recovery. */
  void crash() throws IOException, InterruptedException {
    String pid = Files.readAllLines(data.resolve("postmaster.pid")).getFirst();
    ProcessHandle postmaster = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    assertThat(new ProcessBuilder("sh", "-c", "kill -QUIT " + postmaster.pid()).start().waitFor())
        .isZero();
    while (Files.exists(data.resolve("postmaster.pid"))) {
      Thread.sleep(20);
    }
    postgres.close();
    postgres = start(postgres.getPort());
  }

  void cutConnections() throws SQLException {
    execute(
        """
        select pg_terminate_backend(pid) from pg_stat_activity
        where backend_type = 'client backend' and pid <> pg_backend_pid()\
        """);
  }

  long preparedTransactions() throws SQLException {
    try (Connection connection = postgres.getPostgresDatabase().getConnection();
        Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery("select count(*) from pg_prepared_xacts")) {
      count.next();
      return count.getLong(1);
    }
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = postgres.getPostgresDatabase().getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws IOException {
    postgres.close();
  }
}
