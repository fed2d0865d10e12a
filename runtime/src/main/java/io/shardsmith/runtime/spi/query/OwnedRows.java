package io.shardsmith.runtime.spi.query;

import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the marks that say where a statement must keep to the rows that its node owns: {@code
 * {owned table alias}} for a table that it reads, and {@code {and owned alias}} or {@code {where
 * owned alias}} for one that it changes.
 */
final class OwnedRows {
  private static final String NAME = "\"(?:[^\"]|\"\")*+\"|`(?:[^`]|``)*+`|[^ }]++";
  private static final Pattern MARK =
      Pattern.compile("\\{(?:(and|where) )?owned ((?:(?:" + NAME + ") )?(" + NAME + "))}");

  private OwnedRows() {}

  /** The text for a node that holds only its own rows. */
  static String plain(String marked) {
    return marked.contains("owned ")
        ? MARK.matcher(marked)
            .replaceAll(
                mark -> mark.group(1) == null ? Matcher.quoteReplacement(mark.group(2)) : "")
        : marked;
  }

  static String filtered(String marked, int offset, UnaryOperator<String> isOwn) {
    return MARK.matcher(marked)
        .replaceAll(mark -> Matcher.quoteReplacement(filter(mark, offset, isOwn)));
  }

  /**
   * A join of its own filters a table wherever it stands. In WHERE the condition would undo an
   * outer join, and in a derived table the primary key would no longer count for GROUP BY.
   */
  private static String filter(MatchResult mark, int offset, UnaryOperator<String> isOwn) {
    String condition = isOwn.apply(mark.group(3));
    return mark.group(1) == null
        ? "(%s join (select 1 as _one) _own%d on %s)"
            .formatted(mark.group(2), offset + mark.start(), condition)
        : " " + mark.group(1) + " " + condition;
  }
}
