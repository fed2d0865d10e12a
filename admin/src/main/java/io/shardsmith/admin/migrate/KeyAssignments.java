package io.shardsmith.admin.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses a script that plainly assigns a shard key or a term, or removes rows that an eventual
 * index has copied. Rows would keep their old node or entry, and reads would go wrong.
 */
final class KeyAssignments {
  private static final Pattern COMMENT_OR_TEXT =
      Pattern.compile("(?s)--[^\\n]*+|/\\*.*?\\*/|'[^']*+'");

  /** Not the event of a foreign key, a trigger or a lock. */
  private static final String VERB = "(?<!\\b(?:on|or|for|before|after) )\\b";

  private static final Pattern UPDATE = Pattern.compile(VERB + "update\\b.{0,2000}?\\bset\\b");
  private static final Pattern REMOVAL =
      Pattern.compile(VERB + "(?:delete|truncate)\\b(?! ?\\().*?(?=\\b(?:where|using)\\b|$)");
  private static final Pattern PIECE = Pattern.compile("[(),=]|\\w+");

  /** By table and column, what to do instead. */
  private final Map<List<String>, String> assignmentRemedies = new HashMap<>();

  private final Map<String, String> removalRemedies = new HashMap<>();

  KeyAssignments(AdminCluster cluster) {
    StoredModel model = cluster.readModel();
    Set<String> reliedOn =
        cluster.catalog().run(IndexState::readAll).stream()
            .filter(state -> state.stage() != IndexState.Stage.ANNOUNCED)
            .map(IndexState::name)
            .collect(toSet());
    for (GlobalIndex index : model.indexes()) {
      if (reliedOn.contains(index.name())) {
        Table entries = index.entries();
        String remedy =
            "which global index %s holds; change it through the application, or run drop-index before and build-index after"
                .formatted(index.name());
        forbid(index.table(), entries == null ? index.columns() : entries.columns(), remedy);
        if (entries != null) {
          removalRemedies.put(index.table().name(), remedy);
        }
      }
    }
    for (Table table : model.sharded()) {
      forbid(table, table.shardKey(), "which is a shard key; change it through the application");
    }
  }

  void requireNoneIn(Path script) {
    String code =
        COMMENT_OR_TEXT
            .matcher(read(script))
            .replaceAll(" ")
            .replaceAll("[`\"]", "")
            .replaceAll("\\s+", " ")
            .toLowerCase(Locale.ROOT)
            .replace(" distinct from ", " ");
    for (String statement : code.split(";", -1)) {
      Stream.concat(assignmentsIn(statement), removalsIn(statement))
          .findFirst()
          .ifPresent(problem -> {
            throw new ClusterException(script.getFileName() + " " + problem);
          });
    }
  }

  /** A join or a merge names its tables anywhere before {@code set}. */
  private Stream<String> assignmentsIn(String statement) {
    var problems = new ArrayList<String>();
    for (Matcher update = UPDATE.matcher(statement); update.find(); ) {
      List<String> columns = assignedBy(statement.substring(update.end()));
      for (String table : wordsOf(statement.substring(0, update.end()))) {
        for (String column : columns) {
          String remedy = assignmentRemedies.get(List.of(table, column));
          if (remedy != null) {
            problems.add("assigns %s.%s, %s".formatted(table, column, remedy));
          }
        }
      }
    }
    return problems.stream();
  }

  /** A merge names its table first, and a cascade reaches tables that it does not name. */
  private Stream<String> removalsIn(String statement) {
    return REMOVAL
        .matcher(statement)
        .results()
        .flatMap(removal ->
            removal.group().matches("truncate.*\\bcascade\\b.*")
                ? removalRemedies.keySet().stream()
                : wordsOf(statement.contains("merge into ") ? statement : removal.group()).stream())
        .filter(removalRemedies::containsKey)
        .map(table -> "removes rows of %s, %s".formatted(table, removalRemedies.get(table)));
  }

  /** The names before the equals sign of each assignment, which may be of a list of columns. */
  private static List<String> assignedBy(String clause) {
    var columns = new ArrayList<String>();
    int depth = 0;
    boolean beforeEquals = true;
    for (Matcher piece = PIECE.matcher(clause); piece.find(); ) {
      String text = piece.group();
      if (depth == 0 && (text.equals("where") || text.equals("from"))) {
        break;
      }
      switch (text) {
        case "(" -> depth++;
        case ")" -> depth--;
        case "," -> beforeEquals |= depth == 0;
        case "=" -> beforeEquals = false;
        default -> {
          if (beforeEquals) {
            columns.add(text);
          }
        }
      }
    }
    return columns;
  }

  private static List<String> wordsOf(String code) {
    return Stream.of(code.split("\\W+", -1)).distinct().toList();
  }

  private void forbid(Table table, List<Column> columns, String remedy) {
    columns.forEach(column -> assignmentRemedies.put(List.of(table.name(), column.name()), remedy));
  }

  private static String read(Path script) {
    try {
      return new String(Files.readAllBytes(script), UTF_8);
    } catch (IOException e) {
      throw new ClusterException("cannot read " + script.getFileName() + ": " + e.getMessage());
    }
  }
}
