package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.sql.SqlText.Respelling;
import io.shardsmith.processor.sql.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts SQL into tokens. Where the three servers would cut it differently, the text is respelled so
 * that they agree, or is refused.
 */
final class Lexer {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\d_$]*+";
  private static final Pattern WORD = Pattern.compile(NAME);
  private static final Pattern PARAMETER = Pattern.compile(":" + NAME + "(?:\\." + NAME + ")*+");
  private static final Pattern NUMBER =
      Pattern.compile("0[xX]\\p{XDigit}++|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_]\\w*+)?\\$");

  /** The built-in operators, longest first. A user's own could read any table. */
  private static final List<String> SYMBOLS =
      List.of(
          ("!~~* ->> #>> <-> <=> <#> <<= >>= -|- !~* ~~* !~~ @@@ :: := => <= >= <> != || -> #> #- @> <@"
                  + " ?| ?& @? @@ && &< &> << >> ~* !~ ~~ ^@")
              .split(" "));

  private static final String SINGLE_SYMBOLS = "()[],.:;=<>+-*/%^&|~?";

  record Lexed(SqlText text, List<Token> tokens) {}

  private final String sql;
  private final boolean checked;
  private final SqlErrors errors;
  private final Quotes quotes;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Respelling> respellings = new ArrayList<>();
  private boolean dependsOnSqlMode;
  private int at;

  private Lexer(String sql, boolean checked) {
    this.sql = sql;
    this.checked = checked;
    this.errors = new SqlErrors(sql);
    this.quotes = new Quotes(sql, errors);
  }

  /** Reads SQL. If it is not to be checked, whatever is not understood is let through. */
  static Lexed lex(String sql, boolean checked) {
    return new Lexer(sql, checked).readAll();
  }

  private Lexed readAll() {
    Limits.checkLength(errors);
    while (at < sql.length()) {
      read(sql.charAt(at));
    }
    int end = sql.stripTrailing().length();
    while (!tokens.isEmpty() && tokens.getLast().is(";")) {
      end = tokens.removeLast().span().start();
    }
    if (tokens.isEmpty()) {
      throw errors.empty();
    }
    var span = new Span(sql.length() - sql.stripLeading().length(), end);
    var text =
        new SqlText(
            sql,
            span,
            Placeholders.in(tokens, errors),
            List.copyOf(respellings),
            dependsOnSqlMode,
            Verbs.returnsRows(tokens));
    return new Lexed(text, tokens);
  }

  private void read(char c) {
    if (" \t\n\r\f".indexOf(c) >= 0) {
      at++;
    } else if (sql.startsWith("--", at)) {
      lineComment();
    } else if (sql.startsWith("/*", at)) {
      blockComment();
    } else if (c == '\'') {
      string(at, Kind.STRING);
    } else if (c == '"' || c == '`') {
      int end = quotes.end(at);
      add(Kind.QUOTED, quotes.content(at, end).toLowerCase(Locale.ROOT), end);
    } else if (!(word() || number() || parameter() || dollarQuote())) {
      symbol();
    }
  }

  /** Line comments are not sent, so that a clause can be added after any part of the text. */
  private void lineComment() {
    int end = at;
    while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
      end++;
    }
    if (checked && quotes.looksLikeTwoMinuses(at, end)) {
      throw errors.ambiguousComment(new Span(at, at + 2));
    }
    respell(at, end, _ -> "");
    at = end;
  }

  private void blockComment() {
    if (checked && (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at))) {
      throw errors.ambiguousComment(new Span(at, sql.indexOf('!', at) + 1));
    }
    int end = quotes.commentEnd(at);
    // MariaDB does not nest comments.
    if (sql.indexOf("/*", at + 2, end) >= 0) {
      respell(at, end, _ -> " ");
    }
    at = end;
  }

  private void string(int quote, Kind kind) {
    int end = quotes.end(quote);
    String value = quotes.content(quote, end);
    dependsOnSqlMode |= value.indexOf('\\') >= 0;
    add(kind, value, end);
  }

  private boolean word() {
    Matcher word = matcher(WORD);
    if (!word.lookingAt()) {
      return false;
    }
    String text = word.group().toLowerCase(Locale.ROOT);
    boolean prefix = sql.startsWith("'", word.end());
    if (prefix && text.equals("e")) {
      int end = quotes.escapedEnd(word.end());
      String portable = quotes.withDoubledQuotes(at, end);
      dependsOnSqlMode |= portable.indexOf('\\') >= 0;
      respell(at, end, _ -> portable);
      add(Kind.CONSTANT, portable, end);
    } else if (prefix && List.of("n", "x", "b").contains(text)) {
      string(word.end(), Kind.CONSTANT);
    } else {
      add(Kind.WORD, text, word.end());
    }
    return true;
  }

  private boolean number() {
    Matcher number = matcher(NUMBER);
    if (!number.lookingAt()) {
      return false;
    }
    add(Kind.NUMBER, number.group().toLowerCase(Locale.ROOT), number.end());
    // To MariaDB, 1a is a name.
    if (checked && matcher(WORD).lookingAt()) {
      throw errors.syntax(new Token(Kind.WORD, "", new Span(number.start(), at + 1)));
    }
    return true;
  }

  private boolean parameter() {
    Matcher parameter = matcher(PARAMETER);
    if (!parameter.lookingAt()) {
      return false;
    }
    add(Kind.PARAMETER, parameter.group().substring(1), parameter.end());
    return true;
  }

  /** MariaDB would run what is between dollar quotes, so it gets ordinary ones. */
  private boolean dollarQuote() {
    Matcher opening = matcher(DOLLAR_QUOTE);
    if (!opening.lookingAt()) {
      return false;
    }
    int closing = sql.indexOf(opening.group(), opening.end());
    if (closing < 0) {
      throw errors.unclosed(new Span(at, opening.end()));
    }
    String value = sql.substring(opening.end(), closing);
    int end = closing + opening.group().length();
    dependsOnSqlMode |= value.indexOf('\\') >= 0;
    respell(at, end, _ -> "'" + value.replace("'", "''") + "'");
    add(Kind.STRING, value, end);
    return true;
  }

  private void symbol() {
    String symbol = sql.substring(at, at + 1);
    for (String candidate : SYMBOLS) {
      if (sql.startsWith(candidate, at)) {
        symbol = candidate;
        break;
      }
    }
    if (checked) {
      requireKnown(symbol);
    }
    int end = at + symbol.length();
    String text = symbol;
    if (text.contains("?")) {
      respell(at, end, _ -> " " + text.replace("?", "??"));
    } else if (checked && text.contains("#")) {
      // MariaDB would skip the rest of the line and run what is left. A backslash makes it fail.
      respell(at, end, dialect -> dialect == Dialect.MARIADB ? text.replace("#", "\\#") : text);
    }
    dependsOnSqlMode |= text.equals("||");
    add(Kind.SYMBOL, text.equals("!=") ? "<>" : text, end);
  }

  private void requireKnown(String symbol) {
    var span = new Span(at, at + symbol.length());
    if (symbol.equals("#") || sql.startsWith("//", at)) {
      throw errors.ambiguousComment(span);
    }
    switch (symbol) {
      case "{" -> throw errors.jdbcEscape(span);
      case "@", ":=" -> throw errors.variable(span);
      case "$" -> throw errors.positionalParameter(span);
      case "!" -> throw errors.notUnderstood(span);
      default -> {
        if (symbol.length() == 1 && !SINGLE_SYMBOLS.contains(symbol)) {
          throw errors.strangeCharacter(at);
        }
      }
    }
  }

  private Matcher matcher(Pattern pattern) {
    return pattern.matcher(sql).region(at, sql.length());
  }

  private void add(Kind kind, String text, int end) {
    tokens.add(new Token(kind, text, new Span(at, end)));
    at = end;
  }

  private void respell(int start, int end, Function<Dialect, String> text) {
    respellings.add(new Respelling(new Span(start, end), text));
  }
}
