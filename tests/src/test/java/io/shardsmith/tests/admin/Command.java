package io.shardsmith.tests.admin;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.shardsmith.admin.Admin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What the command did in a process of its own. */
public record Command(int status, String out, String err) {
  /** The executable jar, once the build has packaged one; {@code mvn test} has only classes. */
  private static final List<String> PROGRAM = program();

  public static Command run(String... arguments) {
    return run(Map.of(), "", arguments);
  }

  public static Command run(Map<String, String> environment, String input, String... arguments) {
    var line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC"));
    if (!Boolean.getBoolean("scale")) {
      line.add("-XX:TieredStopAtLevel=1");
    }
    line.addAll(PROGRAM);
    line.addAll(List.of(arguments));
    var builder = new ProcessBuilder(line);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("SHARDSMITH_") || name.contains("JAVA_"));
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      try (var in = process.outputWriter()) {
        in.write(input);
      }
      var err =
          CompletableFuture.supplyAsync(
              () -> textOf(process.errorReader()), Thread::startVirtualThread);
      String out = textOf(process.inputReader());
      return new Command(process.onExit().join().exitValue(), out, err.join());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonObject json() {
    return JsonParser.parseString(out).getAsJsonObject();
  }

  private static String textOf(BufferedReader reader) {
    return reader.lines().map(line -> line + "\n").collect(joining());
  }

  private static List<String> program() {
    Path library =
        Path.of(
            URI.create(Admin.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    Path jar = library.resolveSibling("shardsmith.jar");
    return Files.isRegularFile(library) && Files.exists(jar)
        ? List.of("-jar", jar.toString())
        : List.of("-cp", System.getProperty("java.class.path"), "io.shardsmith.admin.cli.Main");
  }
}
