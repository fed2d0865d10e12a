package io.shardsmith.tests.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.tests.Waits;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Stream;

/** A PostgreSQL primary and its synchronous streaming replica, both of the test's own. */
final class StreamingPair implements AutoCloseable {
  private final Path primaryData;
  private final EmbeddedPostgres primary;
  private final EmbeddedPostgres replica;

  /** The embedded binaries lack pg_basebackup, so the replica starts from a cold copy. */
  StreamingPair(Path directory) throws IOException {
    primaryData = directory.resolve("primary");
    Path replicaData = directory.resolve("replica");
    server(primaryData).start().close();
    try (Stream<Path> files = Files.walk(primaryData)) {
      for (Path file : files.toList()) {
        Files.copy(
            file,
            replicaData.resolve(primaryData.relativize(file)),
            StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    primary = server(primaryData).setServerConfig("synchronous_standby_names", "copy").start();
    Files.createFile(replicaData.resolve("standby.signal"));
    Files.writeString(
        replicaData.resolve("postgresql.auto.conf"),
        "primary_conninfo = 'host=127.0.0.1 port=%d user=postgres application_name=copy'\n"
            .formatted(primary.getPort()));
    replica = server(replicaData).start();
  }

  private static EmbeddedPostgres.Builder server(Path data) {
    return EmbeddedPostgres.builder()
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setLocaleConfig("locale", "C")
        .setServerConfig("synchronous_commit", "on")
        .setServerConfig("shared_buffers", "16MB")
        .setPGStartupWait(Duration.ofMinutes(5));
  }

  /** The URL of a new database on the primary. */
  String createDatabase(String name) {
    query(primary, "create database " + name);
    return primaryUrl(name);
  }

  String primaryUrl(String database) {
    return urlOf(primary, database);
  }

  String replicaUrl(String database) {
    return urlOf(replica, database);
  }

  /** The replica still receives and acknowledges each commit. */
  void pauseReplay() {
    query(replica, "select pg_wal_replay_pause()");
    Waits.until(() -> query(replica, "select pg_get_wal_replay_pause_state()").equals("paused"));
  }

  void resumeReplay() {
    query(replica, "select pg_wal_replay_resume()");
  }

  /** Stops in immediate mode, as a crash would. */
  void crashPrimary() throws IOException, InterruptedException {
    Path pidFile = primaryData.resolve("postmaster.pid");
    long pid = Long.parseLong(Files.readAllLines(pidFile).getFirst());
    assertThat(new ProcessBuilder("sh", "-c", "kill -QUIT " + pid).start().waitFor()).isZero();
    Waits.until(() -> !Files.exists(pidFile));
  }

  void promote() {
    assertThat(query(replica, "select pg_promote(true, 300)")).isEqualTo("t");
  }

  @Override
  public void close() throws IOException {
    primary.close();
    replica.close();
  }

  private static String urlOf(EmbeddedPostgres server, String database) {
    return "jdbc:postgresql://127.0.0.1:%d/%s?user=postgres".formatted(server.getPort(), database);
  }

  private static String query(EmbeddedPostgres server, String sql) {
    try (Connection connection = DriverManager.getConnection(urlOf(server, "postgres"));
        Statement statement = connection.createStatement()) {
      boolean hasRow = statement.execute(sql) && statement.getResultSet().next();
      return hasRow ? statement.getResultSet().getString(1) : "";
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }
}
