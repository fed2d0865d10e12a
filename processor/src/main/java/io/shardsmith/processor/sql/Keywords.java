package io.shardsmith.processor.sql;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import io.shardsmith.processor.sql.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells keywords from names by their place, so that a table can be called {@code order}, and joins
 * the words of a phrase such as {@code is not null} into one token.
 */
final class Keywords {
  /** Phrases that a value or a name follows. */
  private static final List<String> OPENING =
      phrases(
          """
          select, select all, select distinct, select distinct on, distinct, from, where, group by,
          having, window, partition by, order by, limit, offset, fetch first, fetch next, with,
          with recursive, as, as materialized, as not materialized, values, lateral, on, using, join,
          inner join, cross join, left join, left outer join, right join, right outer join, full join,
          full outer join, natural, union, union all, union distinct, intersect, intersect all,
          intersect distinct, except, except all, except distinct, and, or, xor, not, exists, in,
          not in, between, not between, between symmetric, not between symmetric, like, not like,
          ilike, not ilike, similar to, not similar to, escape, is distinct from,
          is not distinct from, case, when, then, else, filter, over, within group, of, insert into,
          insert ignore into, update, set, delete, delete from, returning, do update set,
          on conflict on constraint, on duplicate key update\
          """);

  /** Phrases that are a value, or end one. */
  private static final List<String> CLOSING =
      phrases(
          """
          null, true, false, default, end, asc, desc, nulls first, nulls last, is null, is not null,
          is true, is not true, is false, is not false, is unknown, is not unknown, limit all, row,
          rows, row only, rows only, row with ties, rows with ties, for update, for no key update,
          for share, for key share, lock in share mode, nowait, skip locked, with ordinality,
          with rollup, on conflict, do nothing, isnull, notnull\
          """);

  private static final List<String> INFIX =
      phrases("at time zone, div, mod, regexp, not regexp, rlike, not rlike, overlaps, against");

  /** Keywords that are names wherever a value is expected. */
  private static final Set<String> SOFT =
      Set.copyOf(
          phrases(
              """
              window, limit, offset, escape, filter, over, of, set, returning, end, asc, desc, row,
              rows, nowait, natural, div, mod, regexp, rlike, overlaps, against, xor, isnull\
              """));

  private static final Set<String> PUNCTUATION =
      Set.of("(", ")", ",", ".", "=", "<>", "<", "<=", ">", ">=", ":", "=>");

  /** What only a value can come before. The parser would blame an earlier token. */
  private static final List<String> AFTER_VALUE =
      List.of(",", "=", "from", "and", "or", "on", "join", "then", "else", "group by", "having");

  /** Where a whole condition can start. The {@code =} is that of an assignment. */
  private static final List<String> BEFORE_NOT =
      List.of(
          ("(|)|,|=|and|or|not|where|on|having|case|when|then|else|distinct|returning|order by"
                  + "|group by|partition by")
              .split("\\|"));

  private record Phrase(String text, List<String> words) {}

  private static final Map<String, List<Phrase>> BY_FIRST_WORD =
      Stream.of(OPENING, CLOSING, INFIX)
          .flatMap(List::stream)
          .map(text -> new Phrase(text, List.of(text.split(" "))))
          .sorted(comparingInt(phrase -> -phrase.words().size()))
          .collect(groupingBy(phrase -> phrase.words().getFirst()));

  private final Cursor in;
  private final List<Token> out = new ArrayList<>();
  private final Deque<Boolean> opensDistinctOn = new ArrayDeque<>();
  private boolean expectsValue = true;
  private boolean valuesIsFunction;

  private Keywords(Cursor in) {
    this.in = in;
  }

  static List<Token> mark(List<Token> tokens, SqlErrors errors) {
    var keywords = new Keywords(new Cursor(tokens, errors));
    while (!keywords.in.atEnd()) {
      keywords.add(keywords.read());
    }
    if (keywords.expectsValue) {
      throw errors.syntax(keywords.in.peek());
    }
    return keywords.out;
  }

  /** Whether the word is a keyword in every place. */
  static boolean isStructural(String word) {
    return OPENING.contains(word) && !SOFT.contains(word);
  }

  private void add(Token token) {
    if (expectsValue && token.kind() != Kind.WORD && AFTER_VALUE.stream().anyMatch(token::is)) {
      throw in.errors().syntax(token);
    }
    if (token.is("(")) {
      opensDistinctOn.push(!out.isEmpty() && out.getLast().is("select distinct on"));
    }
    out.add(token);
    valuesIsFunction |= token.is("on duplicate key update");
    expectsValue =
        switch (token.kind()) {
          case KEYWORD -> !CLOSING.contains(token.text());
          case SYMBOL -> token.is(")") ? opensDistinctOn.pop() : !token.is("*");
          case INFIX, PREFIX -> true;
          case WORD, QUOTED, STRING, NUMBER, CONSTANT, PARAMETER, END -> false;
        };
  }

  private Token read() {
    return switch (in.peek().kind()) {
      case WORD -> word();
      case SYMBOL -> symbol(in.next());
      default -> in.next();
    };
  }

  private Token word() {
    if (in.peek(-1).is(".") || in.peek(1).is(".") || (valuesIsFunction && in.at("values"))) {
      return in.next();
    }
    if (atQuantifier() || atArraySubquery()) {
      Token word = in.next();
      return word.as(Kind.PREFIX, word.is("some") ? "any" : word.text());
    }
    Optional<Phrase> found =
        BY_FIRST_WORD.getOrDefault(in.peek().text(), List.of()).stream()
            .filter(phrase -> in.at(phrase.words().toArray(String[]::new)))
            .findFirst()
            .filter(phrase -> !(expectsValue && SOFT.contains(phrase.text())));
    if (found.isEmpty()) {
      return in.next();
    }
    int start = in.mark();
    found.get().words().forEach(in::expect);
    String text = found.get().text();
    var keyword =
        new Token(INFIX.contains(text) ? Kind.INFIX : Kind.KEYWORD, text, in.since(start));
    if (keyword.is("xor") || (keyword.is("not") && followsOperator())) {
      throw in.errors().needsParentheses(keyword.span());
    }
    if (keyword.is("natural")) {
      throw in.errors().naturalJoin(keyword.span());
    }
    return keyword;
  }

  /** Where no operator comes before it, {@code any} is one of H2's aggregates. */
  private boolean atQuantifier() {
    if (out.isEmpty() || !(in.at("any", "(") || in.at("some", "(") || in.at("all", "("))) {
      return false;
    }
    Token last = out.getLast();
    return last.kind() == Kind.KEYWORD
        ? last.text().endsWith("like")
        : last.text().matches("[=<>]+|!?~+\\*?");
  }

  private boolean atArraySubquery() {
    return in.at("array", "(", "select") || in.at("array", "(", "with");
  }

  private boolean followsOperator() {
    return expectsValue
        && !out.isEmpty()
        && !out.getLast().text().startsWith("select")
        && BEFORE_NOT.stream().noneMatch(out.getLast()::is);
  }

  private Token symbol(Token token) {
    if (PUNCTUATION.contains(token.text())) {
      return token;
    }
    if (!expectsValue) {
      return token.as(Kind.INFIX, token.text());
    }
    return switch (token.text()) {
      case "*" -> token;
      case "-", "+", "~" -> token.as(Kind.PREFIX, token.text());
      case "?" -> throw in.errors().positionalParameter(token.span());
      case "@@" -> throw in.errors().variable(token.span());
      default -> throw in.errors().syntax(token);
    };
  }

  private static List<String> phrases(String list) {
    return List.of(list.strip().split(",\\s+"));
  }
}
