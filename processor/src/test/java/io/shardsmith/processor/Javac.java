package io.shardsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;

/** Compiles sources in memory with the processor, as strictly as a user could. */
public final class Javac {
  /** What a user's file starts with, on one line so that line numbers stay the same. */
  public static final String IMPORTS =
      "import io.shardsmith.annotations.*; import io.shardsmith.runtime.*; import java.math.*;"
          + " import java.time.*; import java.util.*; import org.jspecify.annotations.Nullable; ";

  private Javac() {}

  /** A file that declares the class, with the usual imports. */
  public static JavaFileObject source(String qualifiedName, String body) {
    String packageName = qualifiedName.substring(0, qualifiedName.lastIndexOf('.'));
    return JavaFileObjects.forSourceString(
        qualifiedName, "package " + packageName + "; " + IMPORTS + body);
  }

  public static Compilation compile(List<JavaFileObject> sources, Processor... others) {
    return Compiler.javac()
        .withProcessors(
            Stream.concat(Stream.of(others), Stream.of(new ShardsmithProcessor())).toList())
        .withOptions("-Xlint:all,-auxiliaryclass", "-Werror", "-parameters", "-Xmaxerrs", "1000")
        .compile(sources);
  }

  /** The generated sources and resources, by file name. */
  public static Map<String, String> generated(Compilation compilation) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (JavaFileObject file : compilation.generatedFiles()) {
      if (file.getKind() != JavaFileObject.Kind.CLASS) {
        try (var in = file.openInputStream()) {
          files.put(
              file.getName().replaceFirst("^/\\w+_OUTPUT/", ""),
              new String(in.readAllBytes(), UTF_8));
        }
      }
    }
    return files;
  }
}
