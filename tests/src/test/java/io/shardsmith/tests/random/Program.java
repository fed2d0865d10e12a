package io.shardsmith.tests.random;

import io.shardsmith.tests.random.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The Java source of a schema and its samples, as a user would write it. */
final class Program {
  static final String PACKAGE = "generated";

  /** A class has room for only so many statements. */
  private static final int METHODS_PER_REPOSITORY = 40;

  private static final String HEADER =
      """
      package generated;
      import io.shardsmith.annotations.*;
      import io.shardsmith.runtime.*;
      import org.jspecify.annotations.Nullable;
      """;

  private Program() {}

  static String of(List<Table> tables, List<Sample> samples) {
    var source = new StringBuilder(HEADER).append(entities(tables));
    var accessors = new StringBuilder("Tables tables();\n");
    source.append("@Repository interface Tables {\n");
    tables.forEach(table -> source.append(loaders(table)));
    source.append("}\n");
    samples.stream()
        .filter(sample -> !sample.outputs().isEmpty())
        .map(Program::result)
        .forEach(source::append);
    samples.stream()
        .collect(Collectors.groupingBy(Program::repository, TreeMap::new, Collectors.toList()))
        .forEach((name, methods) -> {
          source.append("@Repository interface ").append(name).append(" {\n");
          methods.forEach(sample -> source.append(method(sample)));
          source.append("}\n");
          accessors.append(name + " " + name.toLowerCase(Locale.ROOT) + "();\n");
        });
    String entities =
        tables.stream().map(table -> table.entity() + ".class").collect(Collectors.joining(", "));
    return source
        + "@ShardedDatabase(entities = {%s}) interface Model extends Database {\n%s}\n"
            .formatted(entities, accessors);
  }

  static String repository(Sample sample) {
    return "Samples" + sample.number() / METHODS_PER_REPOSITORY;
  }

  static String rowClass(Sample sample) {
    return "Row" + sample.number();
  }

  static String entities(List<Table> tables) {
    return tables.stream().map(Program::entity).collect(Collectors.joining());
  }

  static String method(Sample sample) {
    List<String> parameters =
        new ArrayList<>(sample.parameters().stream().map(Parameter::declaration).toList());
    String result =
        switch (sample.shape()) {
          case LIST -> "java.util.List<" + rowClass(sample) + ">";
          case STREAM -> "java.util.stream.Stream<" + rowClass(sample) + ">";
          case PAGE -> "Page<" + rowClass(sample) + ">";
          case COUNT -> "int";
        };
    if (sample.shape() == Sample.Shape.PAGE) {
      parameters.add("PageRequest page");
    }
    return "%s @Query(\"%s\")\n%s %s(%s);\n"
        .formatted(
            sample.annotation(),
            sample.sql(),
            result,
            sample.name(),
            String.join(", ", parameters));
  }

  private static String result(Sample sample) {
    return sample.outputs().stream()
        .map(output -> output.type().resultName() + " " + output.sql())
        .collect(Collectors.joining(", ", "record " + rowClass(sample) + "(", ") {}\n"));
  }

  private static String loaders(Table table) {
    return """
    @Insert void add%1$s(java.util.List<%1$s> rows);
    @Delete int remove%1$s(java.util.List<%1$s> rows);
    """
        .formatted(table.entity());
  }

  private static String entity(Table table) {
    var source = new StringBuilder("@Table(\"" + table.name() + "\") ");
    if (table.isReplicated()) {
      source.append("@Replicated ");
    } else if (table.isRangedRoot()) {
      source.append("@RangePlaced(splitAt = {\"0\", \"1\", \"2\", \"3\", \"5\", \"8\"}) ");
    } else if (table.isSaltableRoot()) {
      source.append("@Saltable ");
    } else if (table.parent() != null) {
      source.append("@Colocate(" + table.parent().toUpperCase(Locale.ROOT) + ".class) ");
    }
    for (Table.Index index : table.indexes()) {
      String term = Table.names(index.term()).replace(", ", "\", \"");
      source.append("@GlobalIndex(value = {\"%s\"}, unique = %s) ".formatted(term, index.unique()));
    }
    String components =
        table.columns().stream()
            .map(column -> component(table, column))
            .collect(Collectors.joining(", "));
    return source + "record " + table.entity() + "(" + components + ") {}\n";
  }

  private static String component(Table table, Column column) {
    String type = column.type().javaName().replace("java.lang.", "");
    String declared =
        switch (column.role()) {
          case KEY ->
              (table.isSaltableRoot() && column.equals(table.key().getLast())
                      ? "@Id "
                      : "@ShardKey ")
                  + type;
          case ID -> "@Id " + type;
          case REQUIRED -> type;
          case NULLABLE -> column.type().nullableName();
        };
    String size =
        switch (column.type()) {
          case DECIMAL -> "@Column(precision = 12, scale = 2) ";
          case TEXT, CODE, BINARY -> "@Column(length = 200) ";
          default -> "";
        };
    return size + declared + " " + column.name();
  }
}
