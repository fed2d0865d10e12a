package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What must be known of SQL to send it, without understanding it.
 *
 * @param span the statement, without the blanks around it or a last semicolon
 * @param dependsOnSqlMode whether MariaDB would read it differently in its default mode
 * @param returnsRows false if its main statement is a write, and has no {@code returning}
 */
public record SqlText(
    String sql,
    Span span,
    List<Placeholder> placeholders,
    List<Respelling> respellings,
    boolean dependsOnSqlMode,
    boolean returnsRows) {

  /**
   * One use of a parameter.
   *
   * @param membership the test around it, if it stands where a collection can
   */
  public record Placeholder(String path, Span span, Optional<Membership> membership) {}

  /**
   * All of {@code [not] in (:p)}, {@code = any (:p)} or {@code <> all (:p)}.
   *
   * @param lowered whether it is {@code in (lower(:p))}
   */
  public record Membership(Span span, boolean negated, boolean lowered) {}

  /** Text that a driver or a server would misread, and what to send instead. */
  public record Respelling(Span span, Function<Dialect, String> text) {}

  /**
   * Finds the parameters of SQL that is not checked.
   *
   * @throws Refusal if a quote or a comment is not closed
   */
  public static SqlText ofUnchecked(String sql) {
    return Lexer.lex(sql, false).text();
  }
}
