package io.shardsmith.processor.sql;

import io.shardsmith.processor.sql.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Turns the special syntax of casts, intervals, arrays and some functions into plain calls and
 * operators. The parser then meets none of the productions in which it loses precedence. Only words
 * from closed lists and constants are left out, so no column or subquery can hide.
 */
final class Idioms {
  private static final Set<String> TYPED_LITERALS =
      Set.of("date", "time", "timestamp", "timestamptz", "uuid", "json", "jsonb", "interval");
  private static final int MAX_INTERVAL_TOKENS = 32;

  /** An open bracket, and the word before it. */
  private record Bracket(Token opening, String function) {}

  private final Cursor in;
  private final List<Token> out = new ArrayList<>();
  private final Deque<Bracket> open = new ArrayDeque<>();

  private Idioms(Cursor in) {
    this.in = in;
  }

  static List<Token> simplify(List<Token> tokens, SqlErrors errors) {
    var idioms = new Idioms(new Cursor(tokens, errors));
    while (!idioms.in.atEnd()) {
      idioms.read();
    }
    if (!idioms.open.isEmpty()) {
      throw errors.unclosed(idioms.open.element().opening().span());
    }
    return idioms.out;
  }

  private void read() {
    String function = open.isEmpty() ? "" : open.element().function();
    if (in.peek(-1).is(".") && in.peek().isName()) {
      out.add(in.next());
    } else if (!(Arguments.read(function, in, out) || postfix() || literal() || bracket())) {
      out.add(in.next());
    }
  }

  /** A cast, a collation or a field, each as an operator with a constant after it. */
  private boolean postfix() {
    if (in.at("::")) {
      out.add(in.next());
      out.add(TypeNames.read(in));
    } else if ((in.at("collate") || (in.at(".") && in.peek(-1).is(")"))) && in.peek(1).isName()) {
      out.add(in.peek().as(Kind.INFIX, in.next().text()));
      out.add(in.next().as(Kind.CONSTANT, ""));
    } else {
      return false;
    }
    return true;
  }

  private boolean literal() {
    Token first = in.peek();
    if (first.kind() != Kind.WORD || !TYPED_LITERALS.contains(first.text())) {
      return false;
    }
    boolean zoned = in.peek(2).is("time") && in.peek(3).is("zone");
    if (in.peek(zoned ? 4 : 1).kind() != Kind.STRING) {
      return first.is("interval") && computedInterval();
    }
    int start = in.mark();
    String type = TypeNames.read(in).text();
    String value = in.next().text();
    if (first.is("interval")) {
      TypeNames.skipIntervalFields(in);
    }
    var literal = new Token(Kind.STRING, value, in.since(start));
    out.add(literal);
    out.add(literal.followedBy(Kind.SYMBOL, "::"));
    out.add(literal.followedBy(Kind.CONSTANT, type));
    return true;
  }

  /** {@code interval n day} becomes a call, which its unit closes. */
  private boolean computedInterval() {
    Token next = in.peek(1);
    if (next.kind() == Kind.SYMBOL && !next.is("(") && !next.is("-")) {
      return false;
    }
    for (int ahead = 2; ahead < MAX_INTERVAL_TOKENS; ahead++) {
      Token last = in.peek(ahead - 1);
      if (TypeNames.isUnit(in.peek(ahead)) && endsValue(last)) {
        Token word = in.next();
        Token opening = word.followedBy(Kind.SYMBOL, "(");
        out.add(word);
        out.add(opening);
        open.push(new Bracket(opening, "interval value"));
        return true;
      }
      if (last.kind() == Kind.WORD && Keywords.isStructural(last.text())) {
        break;
      }
    }
    return false;
  }

  private boolean bracket() {
    Token before = in.peek(-1);
    if (in.accept("grouping", "sets")) {
      out.add(new Token(Kind.WORD, "grouping sets", in.since(in.mark() - 2)));
    } else if (in.at("(", ")") && (before.is("(") || before.is(","))) {
      out.add(new Token(Kind.CONSTANT, "", in.next().span().to(in.next().span())));
    } else if (in.at("(") || in.at("[")) {
      if (in.at("[") && endsValue(before) && !before.is("array")) {
        out.add(before.followedBy(Kind.INFIX, "[]"));
      }
      String function = in.at("[") ? "[" : before.kind() == Kind.WORD ? before.text() : "";
      open.push(new Bracket(in.peek(), function));
      out.add(in.next().as(Kind.SYMBOL, "("));
    } else if (in.at(")") || in.at("]") || closesInterval()) {
      if (open.isEmpty() || open.pop().opening().is("[") != in.at("]")) {
        throw in.errors().syntax(in.peek());
      }
      out.add(in.next().as(Kind.SYMBOL, ")"));
    } else {
      return false;
    }
    return true;
  }

  private boolean closesInterval() {
    return !open.isEmpty()
        && open.element().function().equals("interval value")
        && TypeNames.isUnit(in.peek())
        && endsValue(out.getLast());
  }

  static boolean endsValue(Token token) {
    return token.kind() != Kind.SYMBOL || token.is(")") || token.is("]");
  }
}
