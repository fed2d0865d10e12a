package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** An embedded PostgreSQL, which a crash stops in immediate mode. */
final class CrashableServer implements SoakServer {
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

  int port() {
    return postgres.getPort();
  }

  @Override
  public String createDatabase(String name) throws SQLException {
    query("create database " + name);
    return postgres.getJdbcUrl("postgres", name);
  }

  @Override
  public void crash() throws IOException, InterruptedException {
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

  @Override
  public void cutConnections() throws SQLException {
    query(
        """
        select pg_terminate_backend(pid) from pg_stat_activity
        where backend_type = 'client backend' and pid <> pg_backend_pid()\
        """);
  }

  @Override
  public long preparedTransactions() throws SQLException {
    return query("select gid from pg_prepared_xacts").size();
  }

  @Override
  public long connections() throws SQLException {
    return query("select pid from pg_stat_activity where backend_type = 'client backend'").size();
  }

  private List<String> query(String sql) throws SQLException {
    return SoakServer.query(postgres.getJdbcUrl("postgres", "postgres"), sql);
  }

  @Override
  public void close() throws IOException {
    postgres.close();
  }
}
