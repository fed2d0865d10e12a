package io.shardsmith.admin.analyze;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Writes a design as one Java file. */
public final class RecordSource {
  private static final List<String> IMPORTS =
      Stream.concat(
              Stream.of(
                      "Colocate",
                      "Column",
                      "ForeignKey",
                      "GlobalIndex",
                      "Id",
                      "Json",
                      "LocalIndex",
                      "Replicated",
                      "ShardKey",
                      "ShardedDatabase",
                      "Table")
                  .map("io.shardsmith.annotations."::concat),
              Stream.of(
                  "io.shardsmith.runtime.Database",
                  "java.math.BigDecimal",
                  "java.time.Instant",
                  "java.time.LocalDate",
                  "java.time.LocalDateTime",
                  "java.time.LocalTime",
                  "java.util.UUID",
                  "org.jspecify.annotations.Nullable"))
          .toList();
  private static final List<String> TAKEN =
      Stream.concat(
              IMPORTS.stream().map(RecordSource::simpleName),
              Stream.of(
                  "Boolean", "Short", "Integer", "Long", "Float", "Double", "String", "Object",
                  "Record"))
          .toList();

  private RecordSource() {}

  /** Refuses a name that the interface cannot have. */
  public static void checkName(String className) {
    String name = simpleName(className);
    if (!SourceVersion.isName(className)
        || !Character.isUpperCase(name.codePointAt(0))
        || TAKEN.contains(name)) {
      throw new IllegalArgumentException(
          "the records need a package and a class of their own, such as com.example and Shop");
    }
  }

  public static String of(Design design, String className) {
    checkName(className);
    String name = simpleName(className);
    var names =
        new Names(Stream.concat(TAKEN.stream(), Stream.of(name, "Sharded" + name)).toList());
    var entities = new LinkedHashMap<String, Entity>();
    for (Survey table : design.surveys()) {
      entities.put(table.name(), Entity.of(table, design.members().get(table.name()), names));
    }
    var records = new ArrayList<String>();
    for (var table : design.report()) {
      Entity entity = requireNonNull(entities.get(table.name()));
      records.add(new EntitySource(design, entities, entity, table.notes()).text());
    }
    String body =
        """
        /** A starting point, from shardsmith analyze. Check the keys against your queries. */
        @ShardedDatabase(
            entities = {
              %s
            })
        public interface %s extends Database {
        %s}
        """
            .formatted(
                entities.values().stream()
                    .map(entity -> name + "." + entity.javaName() + ".class")
                    .collect(joining(",\n      ")),
                name,
                String.join("\n", records));
    String imports =
        IMPORTS.stream()
            .filter(type -> Pattern.compile("\\b" + simpleName(type) + "\\b").matcher(body).find())
            .map(type -> "import " + type + ";\n")
            .collect(joining());
    int dot = className.lastIndexOf('.');
    return (dot < 0 ? "" : "package " + className.substring(0, dot) + ";\n\n")
        + imports
        + "\n"
        + body;
  }

  private static String simpleName(String type) {
    return type.substring(type.lastIndexOf('.') + 1);
  }
}
