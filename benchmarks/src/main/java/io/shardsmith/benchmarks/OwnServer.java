package io.shardsmith.benchmarks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An embedded PostgreSQL for one node, which can be stopped and frozen. */
final class OwnServer implements AutoCloseable {
  private final Path data = Files.createTempDirectory("shardsmith-server");
  private EmbeddedPostgres postgres = start(0);

  OwnServer() throws IOException {}

  String url() {
    return "jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/postgres?user=postgres";
  }

  void stop() throws IOException {
    postgres.close();
  }

  void startAgain() throws IOException {
    postgres = start(postgres.getPort());
  }

  /** Sends a signal, such as STOP or CONT, to the server and to each of its processes. */
  void signal(String name) throws IOException, InterruptedException {
    long pid = Long.parseLong(Files.readAllLines(data.resolve("postmaster.pid")).getFirst());
    ProcessHandle server = ProcessHandle.of(pid).orElseThrow();
    String pids =
        Stream.concat(Stream.of(server), server.descendants())
            .map(process -> String.valueOf(process.pid()))
            .collect(Collectors.joining(" "));
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + pids).start().waitFor();
  }

  @Override
  public void close() throws IOException {
    postgres.close();
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    }
  }

  private EmbeddedPostgres start(int port) throws IOException {
    return EmbeddedPostgres.builder()
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setPort(port)
        .setLocaleConfig("locale", "C")
        .start();
  }
}
