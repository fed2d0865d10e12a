package io.shardsmith.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the tests of a cluster's life share. */
public final class Models {
  private Models() {}

  public static Path fileOf(Class<?> database) {
    String resource = "/META-INF/shardsmith/" + database.getCanonicalName() + "/model.json";
    try {
      return Path.of(database.getResource(resource).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A table whose column {@code n} counts from 1. */
  public static String numbers(Engine engine, long count) {
    return switch (engine) {
      case POSTGRESQL -> "generate_series(1, " + count + ") numbers (n)";
      case MARIADB -> "(select seq as n from seq_1_to_" + count + ") numbers";
      case H2 -> "system_range(1, " + count + ") numbers (n)";
    };
  }

  public static void write(Path folder, String file, String text) {
    try {
      Files.writeString(folder.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The names of Shardsmith's tables, columns, indexes, constraints, triggers and routines. */
  public static List<String> ourObjects(Engine engine, Oracle database) {
    String schema = engine == Engine.MARIADB ? "database()" : "current_schema";
    Stream<String> standard =
        Stream.of(
                "table_name from information_schema.tables where table_schema",
                "column_name from information_schema.columns where table_schema",
                "constraint_name from information_schema.table_constraints where table_schema",
                "trigger_name from information_schema.triggers where trigger_schema",
                "routine_name from information_schema.routines where routine_schema",
                switch (engine) {
                  case POSTGRESQL -> "indexname from pg_indexes where schemaname";
                  case MARIADB ->
                      "index_name from information_schema.statistics where table_schema";
                  case H2 -> "index_name from information_schema.indexes where table_schema";
                })
            .map(query -> "select " + query + " = " + schema);
    return standard
        .flatMap(query -> database.list(String.class, query).stream())
        .filter(name -> name.toLowerCase(Locale.ROOT).contains("shardsmith"))
        .toList();
  }
}
