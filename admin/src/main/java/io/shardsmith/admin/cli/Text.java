package io.shardsmith.admin.cli;

import io.shardsmith.admin.Status;
import io.shardsmith.admin.text.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sizes, names and tables as people read them. */
final class Text {
  private static final Pattern NUMBER = Pattern.compile("[~<\\d-][\\d,.]*( ?[%A-Z]+)?|-|");

  private Text() {}

  static String rows(Status.Size size) {
    return (size.estimated() ? "~" : "") + Figures.number(size.rows());
  }

  /** {@code MISSING_ENTRY} is "missing entry". */
  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** A table of names and their counts. */
  static List<String> counts(String names, String counted, Map<String, Long> counts) {
    return table(
        List.of(names, counted),
        counts.entrySet().stream()
            .map(it -> List.of(it.getKey(), Figures.number(it.getValue())))
            .toList());
  }

  /** Lines up rows under their headings, with columns of numbers to the right. */
  static List<String> table(List<String> headings, List<List<String>> rows) {
    List<List<String>> all = Stream.concat(Stream.of(headings), rows.stream()).toList();
    List<StringBuilder> lines = all.stream().map(_ -> new StringBuilder()).toList();
    for (int i = 0; i < headings.size(); i++) {
      int column = i;
      int width = all.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      boolean numbers = rows.stream().allMatch(row -> NUMBER.matcher(row.get(column)).matches());
      for (int line = 0; line < all.size(); line++) {
        String cell = all.get(line).get(column);
        String padding = " ".repeat(width - cell.length());
        lines.get(line).append(numbers ? padding + cell : cell + padding).append("  ");
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }
}
