package io.shardsmith.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one column would do as a table's shard key. Shares are fractions of 1.
 *
 * @param through the tables that lead to the column, if the table does not have it yet
 * @param distinct an estimate, unless every row was sampled
 * @param common the most common values, the first of them first
 * @param growth from 1, if later rows always have higher values, to -1; null if nothing in the
 *     table tells when a row was written
 * @param nodeShares the rows that hashing it would put on each node
 * @param skew the rows of the fullest node over the mean
 * @param warnings why the verdict is not good
 */
public record KeyCandidate(
    String column,
    List<String> through,
    long distinct,
    List<CommonValue> common,
    double nullShare,
    @Nullable Double growth,
    List<Double> nodeShares,
    double skew,
    Verdict verdict,
    List<String> warnings) {

  /** One value's share of the rows. The value itself is null unless values are shown. */
  public record CommonValue(@Nullable String value, double share) {}

  /** How well its values spread the rows. */
  public enum Verdict {
    GOOD,
    FAIR,
    POOR
  }

  /** The share of the most common value. */
  public double topShare() {
    return common.isEmpty() ? 0 : common.getFirst().share();
  }

  /** The column's name, and the way to it. */
  public String title() {
    return through.isEmpty() ? column : column + " (through " + String.join(", ", through) + ")";
  }
}
