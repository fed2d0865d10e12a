package io.shardsmith.tests.analyze;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Analysis;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Takes the suggested records as a user would. */
final class Records {
  private Records() {}

  /** Fails unless the processor accepts them, and a new cluster can be created from them. */
  static void compileAndCreate(Analysis analysis, Path folder, Databases databases)
      throws Exception {
    String source = analysis.records("com.example.Store");
    Path file = Files.writeString(folder.resolve("Store.java"), source);
    var output = new ByteArrayOutputStream();
    String classPath = System.getProperty("java.class.path");
    String[] arguments = {
      "-proc:full", "-Werror", "-cp", classPath, "-d", folder.toString(), file.toString()
    };
    int status = ToolProvider.getSystemJavaCompiler().run(null, output, output, arguments);
    assertThat(status).as("%s%n%s", output, source).isZero();
    try (var loader =
            new URLClassLoader(new URL[] {folder.toUri().toURL()}, Records.class.getClassLoader());
        var store =
            (Database)
                loader
                    .loadClass("com.example.ShardedStore")
                    .getMethod("open", ClusterConfig.class)
                    .invoke(null, ClusterConfig.ofUrls(databases.createUrls(1)))) {
      store.createSchema();
    }
  }
}
