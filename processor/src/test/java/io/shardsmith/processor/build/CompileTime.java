package io.shardsmith.processor.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.spi.ToolProvider;

/**
 * Measures a build with the processor against plain javac on the same sources plus the generated
 * ones. Each build is a new JVM, and the two kinds take turns.
 */
final class CompileTime {
  private record Cost(double wallSeconds, double cpuSeconds) {
    String over(Cost other) {
      return String.format(
          Locale.ROOT,
          "%.2fx wall, %.2fx CPU",
          wallSeconds / other.wallSeconds,
          cpuSeconds / other.cpuSeconds);
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.1f s wall, %.1f s CPU", wallSeconds, cpuSeconds);
    }
  }

  private CompileTime() {}

  /** Takes a folder to work in, and how many times to build the small model. */
  static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Path.of(arguments[0]), "compile-time");
    int runs = Integer.parseInt(arguments[1]);
    Cost small = measure(folder.resolve("small"), 100, runs);
    Cost large = measure(folder.resolve("large"), 1000, 1);
    IO.println("ten times the model: " + large.over(small));
  }

  private static Cost measure(Path folder, int entities, int runs)
      throws IOException, InterruptedException {
    Path sources = folder.resolve("src");
    LargeModel.write(sources, entities);
    List<Cost> processed = new ArrayList<>();
    List<Cost> plain = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      Path generated = Files.createDirectories(folder.resolve("generated" + run));
      processed.add(
          javac(
              folder.resolve("processed" + run),
              Build.filesUnder(sources),
              "-processorpath",
              Artifacts.processorPath(),
              "-s",
              generated.toString()));
      plain.add(
          javac(folder.resolve("plain" + run), Build.filesUnder(sources, generated), "-proc:none"));
    }
    IO.println(entities + " entities, " + entities * 10 + " methods, median of " + runs);
    IO.println("  with the processor: " + median(processed));
    IO.println("  plain javac:        " + median(plain));
    IO.println("  ratio:              " + median(processed).over(median(plain)));
    return median(processed);
  }

  private static Cost javac(Path classes, List<Path> sources, String... options)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-cp", Artifacts.userPath(), "-d", classes.toString()));
    sources.forEach(source -> arguments.add(source.toString()));
    Path argumentFile = Files.write(Path.of(classes + ".arguments"), arguments);
    String java = ProcessHandle.current().info().command().orElseThrow();
    String child = Child.class.getName();

    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(java, "-cp", Artifacts.pathOf(child), child, argumentFile.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String cpuMillis = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IllegalStateException("javac failed; its arguments are in " + argumentFile);
    }
    return new Cost((System.nanoTime() - start) / 1e9, Long.parseLong(cpuMillis) / 1e3);
  }

  private static Cost median(List<Cost> costs) {
    return new Cost(
        costs.stream().mapToDouble(Cost::wallSeconds).sorted().toArray()[costs.size() / 2],
        costs.stream().mapToDouble(Cost::cpuSeconds).sorted().toArray()[costs.size() / 2]);
  }

  /** Runs javac, then prints the CPU time of all of its JVM's threads. */
  static final class Child {
    private Child() {}

    static void main(String[] arguments) throws IOException {
      String[] options = Files.readAllLines(Path.of(arguments[0])).toArray(String[]::new);
      int status =
          ToolProvider.findFirst("javac").orElseThrow().run(System.err, System.err, options);
      IO.println(ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis());
      System.exit(status);
    }
  }
}
