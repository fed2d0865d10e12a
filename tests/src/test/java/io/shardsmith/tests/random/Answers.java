package io.shardsmith.tests.random;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares rows value for value, as far as SQL fixes them. */
final class Answers {
  private Answers() {}

  /**
   * Whether an answer is one that the unsharded database could have given.
   *
   * @param candidates the rows that may appear: the expected ones, unless a limit cuts through ties
   */
  static boolean agree(
      Sample sample,
      Vendor vendor,
      List<List<Object>> expected,
      List<List<Object>> candidates,
      List<List<Object>> actual) {
    UnaryOperator<List<List<Object>>> folded =
        rows -> vendor.foldsText() ? fold(sample, rows) : rows;
    return actual.size() == expected.size()
        && without(folded.apply(actual), folded.apply(candidates)).isEmpty()
        && order(sample, folded.apply(actual)).equals(order(sample, folded.apply(expected)));
  }

  static boolean sameRows(List<List<Object>> expected, List<List<Object>> actual) {
    return actual.size() == expected.size() && without(actual, expected).isEmpty();
  }

  /** The difference of two bags. */
  static List<List<Object>> without(List<List<Object>> rows, List<List<Object>> removed) {
    Map<String, Integer> counts = new HashMap<>();
    removed.forEach(row -> counts.merge(text(row), 1, Integer::sum));
    return rows.stream().filter(row -> counts.merge(text(row), -1, Integer::sum) < 0).toList();
  }

  /** Tells all values apart, decimals of different scales too. */
  static String text(List<Object> row) {
    return row.stream()
        .map(value ->
            switch (value) {
              case byte[] bytes -> "x" + HexFormat.of().formatHex(bytes);
              case String text -> '"' + text + '"';
              case BigDecimal number -> number.toPlainString();
              case null, default -> String.valueOf(value);
            })
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static List<String> order(Sample sample, List<List<Object>> rows) {
    return rows.stream()
        .map(row -> text(sample.ordered().stream().map(row::get).toList()))
        .toList();
  }

  /** Spells alike the texts that a case-insensitive collation takes for equal. */
  private static List<List<Object>> fold(Sample sample, List<List<Object>> rows) {
    return rows.stream()
        .map(row ->
            IntStream.range(0, row.size())
                .mapToObj(i ->
                    row.get(i) instanceof String text && sample.outputs().get(i).type() == Type.TEXT
                        ? text.toLowerCase(Locale.ROOT).stripTrailing()
                        : row.get(i))
                .toList())
        .toList();
  }
}
