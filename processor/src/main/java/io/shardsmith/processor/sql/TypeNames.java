package io.shardsmith.processor.sql;

import io.shardsmith.processor.sql.Token.Kind;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Reads the name of a type, which can be several tokens, as one. */
final class TypeNames {
  private static final Set<String> UNITS =
      Set.of(
          ("year quarter month week day hour minute second millisecond microsecond nanosecond"
                  + " year_month day_hour day_minute day_second hour_minute hour_second minute_second")
              .split(" "));
  private static final List<String> SECOND_WORDS = List.of("precision", "varying");
  private static final List<String> ZONES = List.of("with", "without");

  private TypeNames() {}

  static Token read(Cursor in) {
    int start = in.mark();
    if (!in.peek().isName()) {
      throw in.errors().syntax(in.peek());
    }
    Token first = in.next();
    if (first.is("signed") || first.is("unsigned")) {
      var _ = in.accept("integer") || in.accept("int");
    }
    SECOND_WORDS.forEach(in::accept);
    if (in.peek(1).kind() == Kind.NUMBER && in.accept("(")) {
      do {
        in.next(Kind.NUMBER);
      } while (in.accept(","));
      in.expect(")");
    }
    ZONES.forEach(word -> in.accept(word, "time", "zone"));
    while (in.accept("[", "]") || in.accept("array")) {
      // Each pair is one more dimension.
    }
    var name = new StringJoiner(" ");
    for (int back = start - in.mark(); back < 0; back++) {
      name.add(in.peek(back).text());
    }
    return new Token(Kind.CONSTANT, name.toString(), in.since(start));
  }

  static boolean isUnit(Token token) {
    return token.kind() == Kind.WORD && UNITS.contains(token.text());
  }

  /** Reads the {@code day to second} of an interval literal, if it is there. */
  static void skipIntervalFields(Cursor in) {
    if (isUnit(in.peek())) {
      in.next();
      if (isUnit(in.peek(1)) && in.accept("to")) {
        in.next();
      }
    }
  }
}
