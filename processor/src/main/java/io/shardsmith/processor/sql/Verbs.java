package io.shardsmith.processor.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tells what kind of statement some tokens are, without parsing them. */
final class Verbs {
  private static final List<String> WRITES =
      List.of("insert", "update", "delete", "merge", "replace", "call", "do");
  private static final List<String> READS = List.of("select", "values", "table");
  private static final List<String> BEFORE_A_NAME = List.of("with", "recursive", ",");

  private Verbs() {}

  /** Only the main statement counts, and not those that a {@code with} puts before it. */
  static boolean returnsRows(List<Token> tokens) {
    List<Token> outer = outsideParentheses(tokens);
    Token first = tokens.getFirst();
    Token verb =
        !first.is("with")
            ? first
            : IntStream.range(1, outer.size())
                .filter(i -> !isAmong(outer.get(i - 1), BEFORE_A_NAME))
                .mapToObj(outer::get)
                .filter(token -> isAmong(token, WRITES) || isAmong(token, READS))
                .findFirst()
                .orElse(first);
    return !isAmong(verb, WRITES) || outer.stream().anyMatch(token -> token.is("returning"));
  }

  private static List<Token> outsideParentheses(List<Token> tokens) {
    var outer = new ArrayList<Token>();
    int depth = 0;
    for (Token token : tokens) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0) {
        outer.add(token);
      }
    }
    return outer;
  }

  private static boolean isAmong(Token token, List<String> words) {
    return words.stream().anyMatch(token::is);
  }
}
