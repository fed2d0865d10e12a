package io.shardsmith.admin.analyze;

import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.text.Figures;
import java.util.List;
import java.util.Locale;

/** A candidate's figures, as the command and the page both show them. */
public final class CandidateTable {
  public static final List<String> HEADINGS =
      List.of("Key", "Values", "Top value", "Top 5", "Nulls", "Growth", "Skew", "Verdict");

  private CandidateTable() {}

  public static List<String> cellsOf(KeyCandidate key) {
    Double growth = key.growth();
    return List.of(
        key.title(),
        Figures.number(key.distinct()),
        Figures.percent(key.topShare()),
        Figures.percent(key.common().stream().mapToDouble(KeyCandidate.CommonValue::share).sum()),
        Figures.percent(key.nullShare()),
        growth == null ? "-" : Figures.ratio(growth),
        Figures.ratio(key.skew()),
        key.verdict().name().toLowerCase(Locale.ROOT));
  }

  /** Its most common values with their shares, or nothing unless they are shown. */
  public static List<String> valuesOf(KeyCandidate key) {
    return key.common().stream()
        .filter(common -> common.value() != null)
        .map(common -> "'" + common.value() + "' " + Figures.percent(common.share()))
        .toList();
  }
}
