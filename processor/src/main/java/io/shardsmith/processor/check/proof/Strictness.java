package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.check.resolve.Attribute;
import io.shardsmith.processor.check.resolve.ResolvedSql;
import io.shardsmith.processor.sql.Expr;
import io.shardsmith.processor.sql.Node;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which columns a condition rejects nulls from. */
final class Strictness {
  /** Each of these is null or false if its first operand is null. */
  private static final Set<String> TESTS =
      Set.of(
          "is not null",
          "is true",
          "is false",
          "like",
          "not like",
          "ilike",
          "not ilike",
          "between");

  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");

  private Strictness() {}

  static List<Attribute> nonNullIfTrue(Expr condition, ResolvedSql sql) {
    if (condition.children().stream().anyMatch(Strictness::acceptsNull)) {
      return List.of();
    }
    Stream<Expr> operands =
        switch (condition) {
          case Expr.Comparison c -> Stream.of(c.left(), c.right());
          case Expr.InList in when !in.negated() -> Stream.of(in.operand());
          case Expr.InQuery in when !in.negated() -> Stream.of(in.operand());
          case Expr.Operation test when TESTS.contains(test.operator()) ->
              Stream.of(test.operands().getFirst());
          default -> Stream.of(condition);
        };
    return operands
        .flatMap(Strictness::nullIfAnyIs)
        .flatMap(e -> sql.certainAttribute(e).stream())
        .toList();
  }

  /**
   * {@code null > all (...)} is true if there is nothing to compare, and MariaDB reads {@code x = y
   * <=> null} as a test of the whole comparison.
   */
  private static boolean acceptsNull(Node operand) {
    return operand instanceof Expr.Operation operation
        && (operation.operator().equals("all")
            || operation.operator().equals("<=>")
            || acceptsNull(operation.operands().getFirst()));
  }

  private static Stream<Expr> nullIfAnyIs(Expr value) {
    return value instanceof Expr.Operation operation && ARITHMETIC.contains(operation.operator())
        ? operation.operands().stream().flatMap(Strictness::nullIfAnyIs)
        : Stream.of(value);
  }
}
