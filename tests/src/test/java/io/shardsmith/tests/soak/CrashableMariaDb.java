package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs the {@code mariadbd} that is on the path. */
final class CrashableMariaDb implements SoakServer {
  private final Path folder;
  private final int port = SoakServer.freePort();
  private Process server;

  CrashableMariaDb(Path folder) throws IOException, InterruptedException {
    this.folder = Files.createDirectories(folder);
    assertThat(
            run("mariadb-install-db", "--auth-root-authentication-method=normal", "--skip-test-db")
                .waitFor())
        .isZero();
    start();
  }

  private void start() throws IOException {
    server =
        run(
            "mariadbd",
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--max-connections=500",
            "--debug-no-sync",
            // A commit must outlive the server's process, though not the machine.
            "--innodb-flush-log-at-trx-commit=1");
    SoakServer.awaitAnswer(url(""));
  }

  private Process run(String program, String... options) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                program,
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=32M"));
    command.addAll(List.of(options));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  private String url(String database) {
    return "jdbc:mariadb://127.0.0.1:" + port + "/" + database + "?user=root&sslMode=disable";
  }

  @Override
  public String createDatabase(String name) throws SQLException {
    SoakServer.query(url(""), "create database " + name + " character set utf8mb4");
    return url(name);
  }

  @Override
  public void crash() throws IOException, InterruptedException {
    server.destroyForcibly().waitFor();
    start();
  }

  @Override
  public void cutConnections() throws SQLException {
    for (String id : clients()) {
      // It may have ended by itself.
      SoakServer.query(
          url(""),
          "begin not atomic declare continue handler for 1094 begin end; kill " + id + "; end");
    }
  }

  @Override
  public long preparedTransactions() throws SQLException {
    return SoakServer.query(url(""), "xa recover").size();
  }

  @Override
  public long connections() throws SQLException {
    return clients().size();
  }

  private List<String> clients() throws SQLException {
    return SoakServer.query(
        url(""), "select id from information_schema.processlist where db is not null");
  }

  @Override
  public void close() {
    server.destroyForcibly().onExit().join();
  }
}
