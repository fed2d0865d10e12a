package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import io.shardsmith.processor.sql.QueryBody.SetOperation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Lowers queries, and the clauses that they share with writes. */
final class QueryLowering {
  private final Cursor in;
  private final ConditionLowering expressions;

  QueryLowering(Cursor in) {
    this.in = in;
    this.expressions = new ConditionLowering(in, this);
  }

  ConditionLowering expressions() {
    return expressions;
  }

  Query query(net.sf.jsqlparser.statement.select.@Nullable Select parsed) {
    var node = in.required(parsed);
    int start = in.mark();
    List<Cte> with = with(node.getWithItemsList());
    QueryBody body = body(node);
    return new Query(with, body, new TailLowering(in, this).of(node), in.since(start));
  }

  Query parenthesised(ParenthesedSelect node) {
    in.expect("(");
    Query query = query(node.getSelect());
    in.expect(")");
    return query;
  }

  List<Cte> with(@Nullable List<WithItem<?>> items) {
    boolean recursive = in.accept("with recursive");
    if (!recursive && !in.accept("with")) {
      return List.of();
    }
    return in.commas(in.required(items), (WithItem<?> item) -> cte(item, recursive));
  }

  private Cte cte(WithItem<?> item, boolean recursive) {
    Identifier name = in.identifier();
    List<Identifier> columns = in.identifierList();
    in.next(Token.Kind.KEYWORD);
    if (!(item.getParenthesedStatement() instanceof ParenthesedSelect query)) {
      throw in.errors().writeInWith(in.peek(1).span());
    }
    return new Cte(name, columns, recursive, parenthesised(query));
  }

  private QueryBody body(net.sf.jsqlparser.statement.select.Select node) {
    return switch (node) {
      case PlainSelect select -> new SelectLowering(in, this).of(select);
      case ParenthesedSelect inner -> parenthesised(inner);
      case SetOperationList branches -> setOperation(branches);
      case Values values -> values(values);
      default -> throw in.unexpected();
    };
  }

  /** The parser lists the branches flat, so {@code intersect} is given its precedence here. */
  private QueryBody setOperation(SetOperationList node) {
    var branches = node.getSelects().iterator();
    int start = in.mark();
    QueryBody result = intersection(branches);
    while (branches.hasNext()) {
      result = combine(result, in.next(Token.Kind.KEYWORD), intersection(branches), start);
    }
    return result;
  }

  private QueryBody intersection(Iterator<net.sf.jsqlparser.statement.select.Select> branches) {
    int start = in.mark();
    QueryBody result = body(branches.next());
    while (branches.hasNext() && in.peek().text().startsWith("intersect")) {
      result = combine(result, in.next(Token.Kind.KEYWORD), body(branches.next()), start);
    }
    return result;
  }

  private QueryBody combine(QueryBody left, Token keyword, QueryBody right, int start) {
    for (var operator : SetOperation.Operator.values()) {
      if (keyword.text().startsWith(operator.name().toLowerCase(Locale.ROOT))) {
        return new SetOperation(
            operator, keyword.text().endsWith(" all"), left, right, in.since(start));
      }
    }
    throw in.errors().notUnderstood(keyword.span());
  }

  private QueryBody values(Values node) {
    int start = in.mark();
    in.expect("values");
    List<? extends Expression> rows =
        node.getExpressions() instanceof ParenthesedExpressionList<?> only
            ? List.<Expression>of(only)
            : node.getExpressions();
    return new QueryBody.Values(in.commas(rows, this::row), in.since(start));
  }

  private Expr.Row row(Expression node) {
    int start = in.mark();
    if (!(node instanceof ParenthesedExpressionList<?> list) || list.isEmpty()) {
      throw in.unexpected();
    }
    return new Expr.Row(expressions.parenthesised(list), in.since(start));
  }

  /** Lowers the expression after a keyword, if that keyword comes next. */
  Optional<Expr> clause(String keyword, @Nullable Expression node) {
    return in.accept(keyword) ? Optional.of(expressions.expression(node)) : Optional.empty();
  }

  List<SelectItem> items(
      @Nullable List<? extends net.sf.jsqlparser.statement.select.SelectItem<?>> nodes) {
    var items = new ArrayList<SelectItem>();
    for (var node : in.required(nodes)) {
      if (!items.isEmpty()) {
        in.expect(",");
      }
      int start = in.mark();
      Expr expr = expressions.expression(node.getExpression());
      items.add(new SelectItem(expr, in.alias(node.getAlias()), in.since(start)));
    }
    return List.copyOf(items);
  }

  List<OrderItem> orderBy(@Nullable List<OrderByElement> nodes) {
    return in.accept("order by") ? in.commas(in.required(nodes), this::orderItem) : List.of();
  }

  private OrderItem orderItem(OrderByElement node) {
    int start = in.mark();
    Expr expr = expressions.expression(node.getExpression());
    boolean descending = !in.accept("asc") && in.accept("desc");
    OrderItem.Nulls nulls =
        in.accept("nulls first")
            ? OrderItem.Nulls.FIRST
            : in.accept("nulls last") ? OrderItem.Nulls.LAST : OrderItem.Nulls.DEFAULT;
    Span span = in.since(start);
    return new OrderItem(expr, descending, nulls, span);
  }

  Window window(
      @Nullable List<? extends Expression> partition, @Nullable List<OrderByElement> order) {
    in.expect("(");
    List<Expr> keys =
        in.accept("partition by") ? expressions.list(in.required(partition)) : List.of();
    var window = new Window(Optional.empty(), keys, orderBy(order));
    in.expect(")");
    return window;
  }
}
