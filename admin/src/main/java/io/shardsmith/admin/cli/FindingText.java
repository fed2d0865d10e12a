package io.shardsmith.admin.cli;

import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/**
 * Findings as lines. Keys and terms can be personal data, so they are shown only when asked for.
 */
final class FindingText {
  @Option(
      names = "--show-values",
      order = 5,
      description =
          "Show keys and terms, which can be personal data. Otherwise rows are named by their tokens.")
  boolean showValues;

  Verification shown(Verification verification) {
    return showValues ? verification : verification.withoutValues();
  }

  List<Finding> shown(List<Finding> findings) {
    return showValues ? findings : findings.stream().map(Finding::withoutValues).toList();
  }

  List<String> lines(List<Finding> findings) {
    var lines = new ArrayList<String>();
    for (Finding finding : shown(findings)) {
      String heading =
          "%s in %s%s: %s"
              .formatted(
                  Text.words(finding.kind()),
                  finding.subject(),
                  values(finding.term()),
                  finding.detail());
      List<String> rows = finding.rows().stream().map(row -> row + values(row.key())).toList();
      lines.add(heading);
      rows.forEach(row -> lines.add("    " + row));
    }
    if (!showValues
        && findings.stream()
            .flatMap(it -> it.rows().stream())
            .anyMatch(row -> !row.key().isEmpty())) {
      lines.add("A token is the row's shardsmith_token. Add --show-values to see keys and terms.");
    }
    return lines;
  }

  private static String values(Map<String, String> values) {
    return values.isEmpty()
        ? ""
        : values.entrySet().stream()
            .map(value -> value.getKey() + " = '" + value.getValue().replace("'", "''") + "'")
            .collect(joining(", ", " (", ")"));
  }
}
