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
    if (!cursor.peek(-1).is("(") || !cursor.peek(1).is(")")) {
      return Optional.empty();
    }
    Token test = cursor.peek(-2);
    Token before = cursor.peek(-3);
    boolean negated = (test.is("in") && before.is("not")) || (test.is("all") && before.is("<>"));
    if (negated || (test.is("any") && before.is("="))) {
      return Optional.of(new Membership(before.span().to(cursor.peek(1).span()), negated));
    }
    return test.is("in")
        ? Optional.of(new Membership(test.span().to(cursor.peek(1).span()), false))
        : Optional.empty();
  }
}
