package io.shardsmith.admin.analyze;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.shardsmith.admin.KeyCandidate;
import io.shardsmith.admin.KeyCandidate.CommonValue;
import io.shardsmith.admin.KeyCandidate.Verdict;
import io.shardsmith.admin.text.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures how one column's values would spread a table's rows, and gives the verdict. */
final class Spread {
  private static final int COMMON_VALUES = 5;
  private static final int FEWEST_VALUES = 30;
  private static final double DOMINANT_SHARE = 0.2;
  static final double MOST_NULLS = 0.01;
  private static final double UNEVEN_SKEW = 1.5;

  private final Values values;
  private final int nodes;
  private final int filled;
  private final Map<Long, Long> counts;
  private final List<String> warnings = new ArrayList<>();
  private Verdict verdict = Verdict.GOOD;

  Spread(Values values, int nodes) {
    this.values = values;
    this.nodes = nodes;
    this.filled = (int) values.filled().count();
    this.counts =
        values.filled().mapToObj(values::token).collect(groupingBy(identity(), counting()));
  }

  /** A column that is unique can have few values, or uneven nodes, only for want of rows. */
  KeyCandidate judge(KeyPath path, boolean unique, long rows, @Nullable Values clock) {
    double nullShare = share(values.size() - filled, values.size());
    long filledRows = Math.round((double) rows * (1 - nullShare));
    long distinct = unique ? filledRows : distinct(filledRows);
    List<CommonValue> common = common();
    List<Double> nodeShares = nodeShares();
    double skew = filled == 0 ? 1 : Collections.max(nodeShares) * nodes;
    if (nullShare > 0) {
      warn(
          nullShare > MOST_NULLS ? Verdict.POOR : Verdict.FAIR,
          Figures.percent(nullShare) + " of the rows are null");
    }
    if (!unique && filled > 0) {
      judgeValues(distinct, common.getFirst().share(), skew);
    }
    if (Roles.isTime(path.column())) {
      warn(Verdict.FAIR, "a time, which few queries name");
    }
    return new KeyCandidate(
        path.column().name(),
        path.hops().stream().map(hop -> hop.target().name()).toList(),
        distinct,
        common,
        nullShare,
        clock == null ? null : growth(clock),
        nodeShares,
        skew,
        verdict,
        List.copyOf(warnings));
  }

  private void judgeValues(long distinct, double top, double skew) {
    if (distinct < Math.max(FEWEST_VALUES, 2 * nodes)) {
      warn(Verdict.POOR, "only " + Figures.count(distinct, "value"));
    }
    if (top >= Math.min(DOMINANT_SHARE / 2, 0.5 / nodes)) {
      warn(
          top >= Math.min(DOMINANT_SHARE, 2.0 / nodes) ? Verdict.POOR : Verdict.FAIR,
          "one value has %s of the rows, so more than %s cannot help"
              .formatted(Figures.percent(top), Figures.count((long) Math.ceil(1 / top), "node")));
    } else if (skew >= UNEVEN_SKEW) {
      warn(Verdict.FAIR, "the fullest node would have " + Figures.ratio(skew) + " times the mean");
    }
  }

  private void warn(Verdict atBest, String warning) {
    verdict = Collections.max(List.of(verdict, atBest));
    warnings.add(warning);
  }

  /** Haas and Stokes's estimator, which PostgreSQL also uses. It is exact for a whole table. */
  private long distinct(long rows) {
    double once = (double) counts.values().stream().filter(count -> count == 1).count();
    double seen = (double) filled / (double) Math.max(rows, filled);
    return filled == 0
        ? 0
        : Math.round((double) filled * counts.size() / (filled - once + once * seen));
  }

  private List<CommonValue> common() {
    return counts.entrySet().stream()
        .sorted(
            Map.Entry.<Long, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .limit(COMMON_VALUES)
        .map(it -> new CommonValue(values.label(it.getKey()), share(it.getValue(), values.size())))
        .toList();
  }

  /** Each node has an equal run of the tokens, as in a new cluster. */
  private List<Double> nodeShares() {
    long[] rows = new long[nodes];
    counts.forEach((token, count) ->
        rows[(int) Math.unsignedMultiplyHigh(token ^ Long.MIN_VALUE, nodes)] += count);
    return Arrays.stream(rows).mapToObj(count -> share(count, filled)).toList();
  }

  /** Compares each row of the older half with the one at its place in the newer half. */
  private double growth(Values clock) {
    List<Integer> byAge =
        values
            .filled()
            .filter(clock::isFilled)
            .boxed()
            .sorted(Comparator.comparingDouble(clock::place))
            .toList();
    int half = byAge.size() / 2;
    return IntStream.range(0, half)
        .filter(i -> clock.place(byAge.get(i + half)) > clock.place(byAge.get(i)))
        .mapToDouble(
            i -> Math.signum(values.place(byAge.get(i + half)) - values.place(byAge.get(i))))
        .average()
        .orElse(0);
  }

  private static double share(long part, long whole) {
    return whole == 0 ? 0 : (double) part / (double) whole;
  }
}
