package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.model.Tag;

/** The wording of what can be wrong with SQL before its names are looked up. */
record SqlErrors(String sql) {
  private static final String UNCHECKED =
      "say it another way, or mark the method @Unchecked and name its shard key";
  private static final int MAX_QUOTED = 40;

  Refusal syntax(Token token) {
    String problem =
        token.kind() == Token.Kind.END
            ? "the statement ends too soon"
            : "did not expect " + quote(token.span()) + " here";
    return syntax(token.span(), problem, "correct the SQL at or just before this place");
  }

  Refusal empty() {
    return syntax(new Span(0, 0), "there is no statement", "write one SQL statement");
  }

  Refusal unclosed(Span opening) {
    return syntax(opening, "this " + quote(opening) + " is never closed", "close it");
  }

  Refusal strangeCharacter(int at) {
    return syntax(
        new Span(at, at + 1),
        "the character U+%04X has no meaning here".formatted(sql.codePointAt(at)),
        "remove it, or put it in quotes");
  }

  Refusal positionalParameter(Span span) {
    return syntax(span, "parameters have names", "write :name, after the method's parameter");
  }

  Refusal secondStatement(Span semicolon) {
    return syntax(
        semicolon,
        "a query is one statement, and more follows this semicolon",
        "give each statement its own method, and call them in a transaction");
  }

  Refusal missingAlias(Span derived) {
    return syntax(derived, "this derived table has no name", "add an alias after it");
  }

  Refusal notUnderstood(Span span) {
    return unsupported(span, "the checker does not understand " + quote(span) + " here", UNCHECKED);
  }

  Refusal notAQuery(Span span) {
    return unsupported(span, "only select, insert, update and delete can be checked", UNCHECKED);
  }

  Refusal ambiguousComment(Span span) {
    return unsupported(
        span,
        "the databases disagree on whether " + quote(span) + " starts a comment",
        "write a comment as -- and a space, or between /* and */");
  }

  Refusal jdbcEscape(Span span) {
    return unsupported(span, "the driver would rewrite this JDBC escape", "write plain SQL");
  }

  Refusal variable(Span span) {
    return unsupported(
        span, "a session variable is the state of one connection", "pass a parameter instead");
  }

  Refusal needsParentheses(Span span) {
    return unsupported(
        span,
        "the databases disagree on what " + quote(span) + " applies to",
        "add parentheses, and write xor as <>");
  }

  Refusal naturalJoin(Span span) {
    return unsupported(
        span,
        "a natural join would also compare columns that the query cannot see",
        "name the columns, with using (...)");
  }

  Refusal qualifiedTable(Span span) {
    return unsupported(
        span, "a table cannot be named with its schema", "write the table's name alone");
  }

  Refusal writeInWith(Span span) {
    return unsupported(
        span,
        "a with clause cannot change rows",
        "give the write its own method, and call both in a transaction");
  }

  Refusal tooLarge(Span span, String what, int limit) {
    return unsupported(
        span, "the statement has more than " + limit + " " + what, "split it into smaller ones");
  }

  private Refusal syntax(Span span, String problem, String help) {
    return new Refusal(Finding.error(Tag.SQL_SYNTAX, problem).at(sql, span).withHelp(help));
  }

  private Refusal unsupported(Span span, String problem, String help) {
    return new Refusal(Finding.error(Tag.UNSUPPORTED_SQL, problem).at(sql, span).withHelp(help));
  }

  private String quote(Span span) {
    String text = sql.substring(span.start(), Math.min(span.end(), span.start() + MAX_QUOTED));
    return "`" + text.replaceAll("\\s+", " ") + "`";
  }
}
