package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;

/** Finds the ends of strings, quoted names and comments. */
record Quotes(String sql, SqlErrors errors) {

  /** The end of what the quote at that place opens. A doubled quote stands for itself. */
  int end(int opening) {
    char quote = sql.charAt(opening);
    int at = opening + 1;
    while ((at = sql.indexOf(quote, at)) >= 0) {
      if (at + 1 == sql.length() || sql.charAt(at + 1) != quote) {
        return at + 1;
      }
      at += 2;
    }
    throw errors.unclosed(new Span(opening, opening + 1));
  }

  String content(int opening, int end) {
    String quote = sql.substring(opening, opening + 1);
    return sql.substring(opening + 1, end - 1).replace(quote + quote, quote);
  }

  /** The end of an {@code E'...'} string, in which a backslash escapes. */
  int escapedEnd(int opening) {
    int at = opening + 1;
    while (at < sql.length()) {
      if (sql.charAt(at) == '\\' || sql.startsWith("''", at)) {
        at += 2;
      } else if (sql.charAt(at++) == '\'') {
        return at;
      }
    }
    throw errors.unclosed(new Span(opening, opening + 1));
  }

  /** An {@code E'...'} string that ends at the same place whether backslashes escape or not. */
  String withDoubledQuotes(int start, int end) {
    var text = new StringBuilder();
    int at = start;
    while (at < end) {
      int length = sql.charAt(at) == '\\' ? 2 : 1;
      text.append(sql.startsWith("\\'", at) ? "''" : sql.substring(at, at + length));
      at += length;
    }
    return text.toString();
  }

  /** The end of a block comment, which may hold others. */
  int commentEnd(int opening) {
    int depth = 0;
    int at = opening;
    while (at < sql.length()) {
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
      if (depth == 0) {
        return at;
      }
    }
    throw errors.unclosed(new Span(opening, opening + 2));
  }

  /** Whether a {@code --} reads as arithmetic, which it is to MariaDB unless a blank follows. */
  boolean looksLikeTwoMinuses(int start, int lineEnd) {
    if (start + 2 == lineEnd) {
      return false;
    }
    char next = sql.charAt(start + 2);
    boolean apart = start == 0 || Character.isWhitespace(sql.charAt(start - 1));
    return Character.isDigit(next)
        || next == ':'
        || next == '('
        || (!apart && Character.isLetter(next));
  }
}
