package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;

/** Lowers calls of functions, with their filters and windows. */
record CallLowering(Cursor in, ConditionLowering conditions, QueryLowering queries) {

  static Expr.Call call(String name, List<Expr> arguments, Span span) {
    return new Expr.Call(
        name, false, arguments, List.of(), Optional.empty(), Optional.empty(), span);
  }

  Expr plain(Function node) {
    Expr.Call call = head(node.getParameters(), node.getOrderByElements());
    List<Expr> arguments = call.arguments();
    if (List.of("cast", "convert").contains(call.name())
        && arguments.size() == 2
        && arguments.getLast() instanceof Expr.Literal type) {
      return new Expr.Cast(arguments.getFirst(), type.text(), call.span());
    }
    return call.name().equals("row") ? new Expr.Row(arguments, call.span()) : call;
  }

  Expr analytic(AnalyticExpression node) {
    int start = in.mark();
    Expr.Call head =
        head(
            Stream.of(node.getExpression(), node.getOffset(), node.getDefaultValue())
                .filter(Objects::nonNull)
                .toList(),
            node.getFuncOrderBy());
    List<OrderItem> order = head.order();
    if (in.accept("within group", "(")) {
      order = queries.orderBy(node.getOrderByElements());
      in.expect(")");
    }
    Optional<Expr> filter = Optional.empty();
    if (in.accept("filter", "(")) {
      filter = queries.clause("where", node.getFilterExpression());
      in.expect(")");
    }
    Optional<Window> window = Optional.empty();
    if (in.accept("over")) {
      window =
          Optional.of(
              in.at("(")
                  ? queries.window(node.getPartitionExpressionList(), node.getOrderByElements())
                  : new Window(Optional.of(in.identifier()), List.of(), List.of()));
    }
    return new Expr.Call(
        head.name(), head.distinct(), head.arguments(), order, filter, window, in.since(start));
  }

  private boolean atLoneParentheses() {
    if (!in.at("(") || in.peek(1).text().startsWith("select") || in.peek(1).is("with")) {
      return false;
    }
    int ahead = 1;
    for (int depth = 1; depth > 0; ahead++) {
      depth += in.peek(ahead).is("(") ? 1 : in.peek(ahead).is(")") ? -1 : 0;
    }
    return in.peek(ahead).is(")") || in.peek(ahead).is("order by");
  }

  private Expr.Call head(
      @Nullable List<? extends Expression> arguments, @Nullable List<OrderByElement> order) {
    int start = in.mark();
    // A quoted name could be a user's function that differs from a built-in one only in case.
    String name = in.next(Token.Kind.WORD).text();
    if (in.accept(".")) {
      name += "." + in.next(Token.Kind.WORD).text();
    }
    in.expect("(");
    boolean distinct = in.accept("distinct");
    // In a call with a window, the parser forgets the parentheses around a lone argument.
    boolean forgotten =
        arguments != null && !(arguments instanceof ExpressionList<?>) && atLoneParentheses();
    List<Expr> lowered =
        conditions.list(
            forgotten
                ? new ParenthesedExpressionList<>(List.<Expression>copyOf(in.required(arguments)))
                : arguments);
    List<OrderItem> ownOrder = queries.orderBy(order);
    in.expect(")");
    return new Expr.Call(
        name, distinct, lowered, ownOrder, Optional.empty(), Optional.empty(), in.since(start));
  }
}
