package io.shardsmith.processor.sql;

import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.update.Update;

/**
 * A statement beside its text.
 *
 * @param identifiers every name of a table, a column or an alias, in the order of the text
 */
public record ParsedSql(SqlText text, Statement statement, List<Identifier> identifiers) {
  private static final Set<String> OTHER_STATEMENTS =
      Set.of(
          ("merge replace call create alter drop truncate explain show set lock grant revoke begin"
                  + " commit rollback copy do table analyze vacuum")
              .split(" "));

  /**
   * Reads one whole statement.
   *
   * @throws Refusal unless every token of it is understood
   */
  public static ParsedSql parse(String sql) {
    var errors = new SqlErrors(sql);
    Lexer.Lexed lexed = Lexer.lex(sql, true);
    Token first = lexed.tokens().getFirst();
    if (first.kind() == Token.Kind.WORD && OTHER_STATEMENTS.contains(first.text())) {
      throw errors.notAQuery(first.span());
    }
    List<Token> tokens = Keywords.mark(Idioms.simplify(lexed.tokens(), errors), errors);
    Limits.checkNesting(tokens, errors);
    var in = new Cursor(tokens, errors);
    Statement statement = lower(new Skeleton(tokens, errors).parse(), in);
    if (!in.atEnd()) {
      throw in.unexpected();
    }
    Limits.checkDepth(statement, errors);
    return new ParsedSql(lexed.text(), statement, in.identifiersRead());
  }

  private static Statement lower(net.sf.jsqlparser.statement.Statement node, Cursor in) {
    var queries = new QueryLowering(in);
    var writes = new WriteLowering(in, queries);
    return switch (node) {
      case net.sf.jsqlparser.statement.select.Select select -> queries.query(select);
      case Insert insert -> writes.insert(insert);
      case Update update -> writes.update(update);
      case Delete delete -> writes.delete(delete);
      case null, default -> throw in.errors().syntax(in.peek());
    };
  }

  public String sql() {
    return text.sql();
  }
}
