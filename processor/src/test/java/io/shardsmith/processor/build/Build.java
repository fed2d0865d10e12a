package io.shardsmith.processor.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** One folder's worth of a command-line build, which finds the processor on its processor path. */
record Build(Path folder) {

  Path classes() {
    return folder.resolve("classes");
  }

  Path generatedSources() {
    return folder.resolve("generated");
  }

  /** Compiles with every warning an error. */
  Build javac(List<Path> sources, String... options) throws IOException {
    List<String> arguments = arguments(sources, options);
    arguments.addAll(0, List.of("-Xlint:all", "-Werror"));
    var log = new StringWriter();
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(new PrintWriter(log), new PrintWriter(log), arguments.toArray(String[]::new));
    assertThat(status).as(log::toString).isZero();
    return this;
  }

  Build ecj(List<Path> sources, String... options) throws IOException {
    List<String> arguments = arguments(sources, options);
    arguments.addAll(0, List.of("-25", "-nowarn"));
    var log = new StringWriter();
    boolean compiled =
        BatchCompiler.compile(
            arguments.toArray(String[]::new), new PrintWriter(log), new PrintWriter(log), null);
    assertThat(compiled).as(log::toString).isTrue();
    return this;
  }

  /** The generated sources and resources, by file name. */
  Map<String, String> generated() throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path file : filesUnder(generatedSources(), classes().resolve("META-INF"))) {
      files.put(file.getFileName().toString(), Files.readString(file));
    }
    return files;
  }

  static List<Path> filesUnder(Path... folders) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path folder : folders) {
      try (Stream<Path> walk = Files.walk(folder)) {
        files.addAll(walk.filter(Files::isRegularFile).sorted().toList());
      }
    }
    return files;
  }

  private List<String> arguments(List<Path> sources, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-parameters", "-processorpath", Artifacts.processorPath()));
    arguments.addAll(List.of("-d", Files.createDirectories(classes()).toString()));
    arguments.addAll(List.of("-s", Files.createDirectories(generatedSources()).toString()));
    sources.forEach(source -> arguments.add(source.toString()));
    return arguments;
  }
}
