package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayDeque;
import java.util.List;

/** The size of the largest statement that is read. Each limit is checked without recursion. */
final class Limits {
  static final int MAX_LENGTH = 65_535;
  static final int MAX_NESTING = 50;
  static final int MAX_DEPTH = 250;

  private Limits() {}

  static void checkLength(SqlErrors errors) {
    if (errors.sql().length() > MAX_LENGTH) {
      throw errors.tooLarge(new Span(MAX_LENGTH, MAX_LENGTH + 1), "characters", MAX_LENGTH);
    }
  }

  /** Bounds the parser's recursion, which brackets, {@code case} and {@code not} deepen. */
  static void checkNesting(List<Token> tokens, SqlErrors errors) {
    int nesting = 0;
    int nots = 0;
    boolean afterEquals = false;
    for (Token token : tokens) {
      boolean keyword = token.kind() == Token.Kind.KEYWORD;
      nots = token.is("not") ? nots + 1 : 0;
      if (token.is("(") || (keyword && token.is("case")) || (afterEquals && token.is("not"))) {
        nesting++;
      } else if (token.is(")") || (keyword && token.is("end"))) {
        nesting--;
      }
      afterEquals = token.is("=");
      if (nesting + nots > MAX_NESTING) {
        throw errors.tooLarge(token.span(), "levels of nesting", MAX_NESTING);
      }
    }
  }

  /** Bounds the recursion of later stages, which chains of operators and joins also deepen. */
  static void checkDepth(Statement statement, SqlErrors errors) {
    record Level(Node node, int depth) {}
    var pending = new ArrayDeque<>(List.of(new Level(statement, 0)));
    while (!pending.isEmpty()) {
      Level level = pending.pop();
      if (level.depth() > MAX_DEPTH) {
        throw errors.tooLarge(
            level.node().span(), "operators, joins or branches in one chain", MAX_DEPTH);
      }
      level.node().children().forEach(child -> pending.push(new Level(child, level.depth() + 1)));
    }
  }
}
