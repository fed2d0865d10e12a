package io.shardsmith.tests.analyze;

import io.shardsmith.admin.Analysis;
import io.shardsmith.admin.KeyCandidate;

/** Finds a candidate by its name. */
final class Keys {
  private Keys() {}

  static KeyCandidate of(Analysis analysis, String table, String column) {
    return analysis.table(table).candidates().stream()
        .filter(candidate -> candidate.column().equals(column))
        .findFirst()
        .orElseThrow();
  }
}
