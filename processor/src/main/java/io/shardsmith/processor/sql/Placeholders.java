package io.shardsmith.processor.sql;

import io.shardsmith.processor.sql.SqlText.Membership;
import io.shardsmith.processor.sql.SqlText.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the uses of parameters among the tokens. */
final class Placeholders {
  private Placeholders() {}

  static List<Placeholder> in(List<Token> tokens, SqlErrors errors) {
    var found = new ArrayList<Placeholder>();
    for (var cursor = new Cursor(tokens, errors); !cursor.atEnd(); cursor.next()) {
      Token token = cursor.peek();
      if (token.kind() == Token.Kind.PARAMETER) {
        found.add(new Placeholder(token.text(), token.span(), membership(cursor)));
      } else if (token.is(";")) {
        throw errors.secondStatement(token.span());
      }
    }
    return List.copyOf(found);
  }

  private static Optional<Membership> membership(Cursor cursor) {
    boolean lowered =
        cursor.peek(-2).is("lower") && cursor.peek(-1).is("(") && cursor.peek(1).is(")");
    int opening = lowered ? -3 : -1;
    Token closing = cursor.peek(lowered ? 2 : 1);
    if (!cursor.peek(opening).is("(") || !closing.is(")")) {
      return Optional.empty();
    }
    Token test = cursor.peek(opening - 1);
    Token before = cursor.peek(opening - 2);
    boolean negated = (test.is("in") && before.is("not")) || (test.is("all") && before.is("<>"));
    if (!test.is("in") && (lowered || !(negated || (test.is("any") && before.is("="))))) {
      return Optional.empty();
    }
    Token first = test.is("in") && !negated ? test : before;
    return Optional.of(new Membership(first.span().to(closing.span()), negated, lowered));
  }
}
