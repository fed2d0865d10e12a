package io.shardsmith.admin;

import org.jspecify.annotations.Nullable;

/**
 * How a database is analyzed.
 *
 * @param nodes how many nodes to work out the skew for
 * @param sampleRows the most rows that are kept of one table
 * @param showValues whether to report the most common values, which may be personal data
 * @param key {@code table.column}, to build the suggestion around that key and not the best
 */
public record AnalysisOptions(int nodes, int sampleRows, boolean showValues, @Nullable String key) {
  public static final AnalysisOptions DEFAULTS = new AnalysisOptions(4, 30_000, false, null);

  public AnalysisOptions {
    if (nodes < 2 || nodes > 256) {
      throw new IllegalArgumentException("the skew is worked out for 2 to 256 nodes");
    }
    if (sampleRows < 1000 || sampleRows > 1_000_000) {
      throw new IllegalArgumentException("a sample has 1,000 to 1,000,000 rows");
    }
  }

  public AnalysisOptions withNodes(int nodes) {
    return new AnalysisOptions(nodes, sampleRows, showValues, key);
  }

  public AnalysisOptions withSampleRows(int sampleRows) {
    return new AnalysisOptions(nodes, sampleRows, showValues, key);
  }

  public AnalysisOptions withValues() {
    return new AnalysisOptions(nodes, sampleRows, true, key);
  }

  public AnalysisOptions withKey(String key) {
    return new AnalysisOptions(nodes, sampleRows, showValues, key);
  }
}
