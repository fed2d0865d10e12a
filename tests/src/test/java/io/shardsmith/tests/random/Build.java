package io.shardsmith.tests.random;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles samples with the processor, leaving out those that it refuses. */
final class Build {
  private static final Pattern REFUSAL =
      Pattern.compile("\\[\\w+] Samples\\d+\\.q(\\d+)\\b.*", Pattern.DOTALL);
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** The processor's first error about each sample that it refused. */
  final IdentityHashMap<Sample, String> refused = new IdentityHashMap<>();

  /** The errors of samples that crashed the processor, or whose generated code is broken. */
  final IdentityHashMap<Sample, String> broken = new IdentityHashMap<>();

  private final List<Table> tables;
  private final Path directory;

  Build(List<Table> tables, Path directory) {
    this.tables = tables;
    this.directory = directory;
  }

  /** A loader of the classes of the schema and of every sample that compiles. */
  URLClassLoader compile(List<Sample> samples) throws IOException {
    if (!sift(samples)) {
      throw new AssertionError("Samples that compile apart do not compile together");
    }
    return new URLClassLoader(new URL[] {directory.toUri().toURL()}, getClass().getClassLoader());
  }

  boolean accepts(Sample sample) {
    return !refused.containsKey(sample) && !broken.containsKey(sample);
  }

  /** An error that names no sample is traced to one by halving. */
  private boolean sift(List<Sample> samples) {
    List<String> errors = errors(samples);
    if (noteRefusals(samples, errors)) {
      return sift(samples);
    } else if (errors.isEmpty()) {
      return true;
    }
    List<Sample> rest = samples.stream().filter(this::accepts).toList();
    if (!errors(List.of()).isEmpty()) {
      throw new AssertionError("The schema does not compile: " + errors + Program.entities(tables));
    } else if (rest.size() == 1) {
      broken.put(rest.getFirst(), String.join("\n", errors));
    } else {
      sift(rest.subList(0, rest.size() / 2));
      sift(rest.subList(rest.size() / 2, rest.size()));
    }
    return errors(samples).isEmpty();
  }

  private boolean noteRefusals(List<Sample> samples, List<String> errors) {
    int before = refused.size();
    for (String error : errors) {
      Matcher refusal = REFUSAL.matcher(error);
      if (refusal.matches()) {
        int number = Integer.parseInt(refusal.group(1));
        samples.stream()
            .filter(s -> s.number() == number)
            .forEach(s -> refused.putIfAbsent(s, error));
      }
    }
    return refused.size() > before;
  }

  private List<String> errors(List<Sample> samples) {
    String source = Program.of(tables, samples.stream().filter(this::accepts).toList());
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    List<String> options =
        List.of(
            "-d",
            directory.toString(),
            "-parameters",
            "-nowarn",
            "-Xmaxerrs",
            "100000",
            "-proc:full");
    JavaFileObject file =
        SimpleJavaFileObject.forSource(URI.create("string:///Model.java"), source);
    JavaCompiler.CompilationTask task =
        JAVAC.getTask(null, null, diagnostics, options, null, List.of(file));

    task.call();
    return diagnostics.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
        .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
        .toList();
  }
}
