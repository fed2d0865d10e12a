package io.shardsmith.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One of a soak's clients, through all of its lives. */
final class ClientProcess implements AutoCloseable {
  private static final AtomicInteger STARTS = new AtomicInteger();

  private final String workload;
  private final int number;
  private final List<String> urls;
  private final Path journal;
  private final Path output;
  private final InputStream written;
  private Process process;
  private long operations;
  private boolean sawFault;

  ClientProcess(String workload, int number, List<String> urls, Path folder, long seed)
      throws IOException {
    this.workload = workload;
    this.number = number;
    this.urls = urls;
    this.journal = Files.createFile(folder.resolve(workload + number + ".journal"));
    this.output = folder.resolve(workload + number + ".out");
    this.written = Files.newInputStream(journal);
    this.process = start(seed);
  }

  private Process start(long seed) throws IOException {
    var arguments = new ArrayList<String>();
    Stream.of(workload, journal, number, STARTS.incrementAndGet(), seed)
        .forEach(value -> arguments.add(value.toString()));
    arguments.addAll(urls);
    return java(Client.class, arguments, output);
  }

  /** Starts a small JVM with this one's class path. */
  static Process java(Class<?> main, List<String> arguments, Path output) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
        .start();
  }

  static String endOf(Path output) {
    try {
      String all = Files.readString(output);
      return all.substring(Math.max(0, all.length() - 5000));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines in which it has said how much it uses. */
  List<String> usage() throws IOException {
    try (Stream<String> lines = Files.lines(output)) {
      return lines.filter(line -> line.startsWith(Everything.USAGE)).toList();
    }
  }

  /** Stops all of its threads for a while, as a long collection or a suspended machine does. */
  void pause(Duration length) throws IOException, InterruptedException {
    signal("STOP");
    Thread.sleep(length);
    signal("CONT");
  }

  private void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  Path journal() {
    return journal;
  }

  /** How many operations it has begun. It must not have ended by itself. */
  long operations() throws IOException {
    if (!process.isAlive()) {
      throw new AssertionError("a client ended by itself:\n" + endOf(output));
    }
    for (byte character : written.readAllBytes()) {
      operations += character == Journal.INTENT ? 1 : 0;
      sawFault |= character == '!';
    }
    return operations;
  }

  /** Ends a long soak at the first broken promise. */
  void requireNoFault() throws IOException {
    operations();
    if (sawFault) {
      Journal.read(List.of(journal));
    }
  }

  /** As by {@code kill -9}. */
  void killAndRestart(long seed) throws IOException, InterruptedException {
    process.destroyForcibly().waitFor();
    process = start(seed);
  }

  /** Has it finish what it is doing, and end. */
  void stop() throws IOException, InterruptedException {
    process.getOutputStream().close();
    assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("the client ends").isTrue();
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly();
    written.close();
  }
}
