package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Nests a chain of values and operators as PostgreSQL does. The other servers rank some of these
 * operators differently, but none that the proof reads, and none below {@code and}.
 */
final class Precedence {
  private static final int UNARY = 6;

  /** A value, and its place with the parentheses around it. */
  private record Operand(Expr expr, Span span) {}

  private final Deque<Operand> operands = new ArrayDeque<>();
  private final Deque<Token> operators = new ArrayDeque<>();

  void operand(Expr expr, Span span) {
    operands.push(new Operand(expr, span));
  }

  void operator(Token operator) {
    while (operator.kind() == Token.Kind.INFIX
        && !operators.isEmpty()
        && rank(operators.element()) >= rank(operator)) {
      reduce();
    }
    operators.push(operator);
  }

  Expr result() {
    while (!operators.isEmpty()) {
      reduce();
    }
    return operands.pop().expr();
  }

  private void reduce() {
    Token operator = operators.pop();
    Operand right = operands.pop();
    if (operator.kind() == Token.Kind.PREFIX) {
      Span span = operator.span().to(right.span());
      operand(new Expr.Operation(operator.text(), List.of(right.expr()), span), span);
      return;
    }
    Operand left = operands.pop();
    Span span = left.span().to(right.span());
    operand(
        operator.is("::") && right.expr() instanceof Expr.Literal type
            ? new Expr.Cast(left.expr(), type.text(), span)
            : new Expr.Operation(operator.text(), List.of(left.expr(), right.expr()), span),
        span);
  }

  private static int rank(Token operator) {
    if (operator.kind() == Token.Kind.PREFIX) {
      return operator.is("array") ? UNARY + 2 : UNARY;
    }
    return switch (operator.text()) {
      case "::", "[]", "." -> UNARY + 1;
      case "collate" -> 5;
      case "at time zone" -> 4;
      case "^" -> 3;
      case "*", "/", "%", "div", "mod" -> 2;
      case "+", "-" -> 1;
      default -> 0;
    };
  }
}
