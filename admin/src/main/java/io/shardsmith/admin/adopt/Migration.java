package io.shardsmith.admin.adopt;

import io.shardsmith.admin.Survey;
import io.shardsmith.admin.Survey.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Collects a survey's differences, and the statements that close them. */
final class Migration {
  /** The order in which statements run, whichever table they are for. */
  enum Phase {
    OLD_REFERENCES,
    COLUMNS,
    KEY_VALUES,
    INDEXES,
    REFERENCES_TO_INDEXES,
    PRIMARY_KEYS,
    REFERENCES,
    NEW_OBJECTS
  }

  private final List<Difference> differences = new ArrayList<>();
  private final Map<Phase, List<String>> statements = new EnumMap<>(Phase.class);

  /** Notes a difference that statements close. */
  void closes(String table, String problem, String remedy) {
    differences.add(new Difference(table, problem, "the migration " + remedy, false));
  }

  void refuse(String table, String problem, String remedy) {
    differences.add(new Difference(table, problem, remedy, true));
  }

  void add(Phase phase, String statement) {
    add(phase, List.of(statement));
  }

  void add(Phase phase, List<String> more) {
    statements.computeIfAbsent(phase, _ -> new ArrayList<>()).addAll(more);
  }

  Survey asSurvey(List<String> otherTables, boolean begun) {
    return new Survey(
        differences.stream().sorted(Comparator.comparing(Difference::table)).toList(),
        statements.values().stream().flatMap(List::stream).toList(),
        otherTables,
        begun);
  }
}
