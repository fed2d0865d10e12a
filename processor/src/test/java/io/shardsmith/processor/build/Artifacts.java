package io.shardsmith.processor.build;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The paths that a user's build has: no test library, and no processor on the class path. */
final class Artifacts {
  private Artifacts() {}

  /** What a user's code is compiled against. */
  static String userPath() {
    return pathOf(
        "io.shardsmith.annotations.Table",
        "io.shardsmith.runtime.Database",
        "org.jspecify.annotations.Nullable",
        "com.zaxxer.hikari.HikariConfig",
        "com.dynatrace.hash4j.hashing.Hashing",
        "org.slf4j.Logger");
  }

  static String processorPath() {
    return pathOf(
        "io.shardsmith.processor.ShardsmithProcessor",
        "io.shardsmith.annotations.Table",
        "com.palantir.javapoet.JavaFile",
        "net.sf.jsqlparser.JSQLParserException",
        "com.google.gson.Gson",
        "org.jooq.SQLDialect",
        "io.r2dbc.spi.Connection",
        "org.reactivestreams.Publisher",
        "org.jspecify.annotations.Nullable");
  }

  /** The jars or folders that hold these classes. */
  static String pathOf(String... classNames) {
    return Stream.of(classNames).map(Artifacts::locate).collect(joining(File.pathSeparator));
  }

  private static String locate(String className) {
    try {
      Class<?> type = Class.forName(className, false, Artifacts.class.getClassLoader());
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (ClassNotFoundException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
