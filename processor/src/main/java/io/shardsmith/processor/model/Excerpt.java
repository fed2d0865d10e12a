package io.shardsmith.processor.model;

import java.util.List;

/** A place in a SQL text. Compilers point only at the start of a string, so a message quotes it. */
public record Excerpt(String sql, Span span) {
  private static final int MAX_WIDTH = 160;
  private static final int CONTEXT = 60;
  private static final String CUT = "...";

  /** The line on which the span starts, then the carets that go under it. */
  List<String> lines() {
    int start = Math.clamp(span.start(), 0, sql.stripTrailing().length());
    int lineStart = start;
    while (lineStart > 0 && !isLineBreak(sql.charAt(lineStart - 1))) {
      lineStart--;
    }
    int lineEnd = start;
    while (lineEnd < sql.length() && !isLineBreak(sql.charAt(lineEnd))) {
      lineEnd++;
    }
    int from = lineEnd - lineStart > MAX_WIDTH ? Math.max(lineStart, start - CONTEXT) : lineStart;
    int to = Math.min(lineEnd, from + MAX_WIDTH);
    int end = Math.clamp(span.end(), start, to);

    String before = ((from > lineStart ? CUT : "") + sql.substring(from, start)).stripLeading();
    String line = before + sql.substring(start, to) + (to < lineEnd ? CUT : "");
    return List.of(
        line.replace('\t', ' ').stripTrailing(),
        " ".repeat(before.codePointCount(0, before.length()))
            + "^".repeat(Math.max(1, sql.codePointCount(start, end))));
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }
}
