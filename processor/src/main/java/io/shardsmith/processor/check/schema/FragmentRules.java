package io.shardsmith.processor.check.schema;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Checks the pieces of SQL that are pasted into DDL, such as a default or a vendor's type. The
 * database judges what one means; here it only must not spill into the statement around it.
 */
public final class FragmentRules {
  private FragmentRules() {}

  /** The fragment without the white space and the final semicolon that people type. */
  public static String trim(String sql) {
    String stripped = sql.strip();
    return stripped.endsWith(";") ? stripped.substring(0, stripped.length() - 1).strip() : stripped;
  }

  public static Optional<Finding> selfContained(String attribute, String sql) {
    Deque<Integer> open = new ArrayDeque<>();
    int position = 0;
    while (position < sql.length()) {
      char c = sql.charAt(position);
      int end = "'\"`".indexOf(c) >= 0 ? sql.indexOf(c, position + 1) : position;
      if (c == '(' || c == '[') {
        open.push(position);
      }
      if (end < 0
          || c == ';'
          || (c == ',' && open.isEmpty())
          || ((c == ')' || c == ']') && open.poll() == null)
          || sql.startsWith("--", position)
          || sql.startsWith("/*", position)) {
        return refuse(attribute, sql, position);
      }
      position = end + 1;
    }
    return open.isEmpty() ? Optional.empty() : refuse(attribute, sql, open.pop());
  }

  private static Optional<Finding> refuse(String attribute, String sql, int position) {
    return Optional.of(
        EntityFindings.notOneFragment(attribute, sql, new Span(position, position + 1)));
  }
}
