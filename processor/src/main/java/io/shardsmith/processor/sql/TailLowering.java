package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.statement.select.Fetch;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.Offset;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.SetOperationList;
import org.jspecify.annotations.Nullable;

/** Lowers the clauses that order, cut and lock one statement's rows. */
final class TailLowering {
  private static final List<String> LOCKS =
      List.of(
          "for update", "for no key update", "for share", "for key share", "lock in share mode");

  private final Cursor in;
  private final QueryLowering queries;
  private Optional<Expr> limit = Optional.empty();
  private Optional<Expr> offset = Optional.empty();
  private Optional<Span> lock = Optional.empty();
  private boolean withTies;

  TailLowering(Cursor in, QueryLowering queries) {
    this.in = in;
    this.queries = queries;
  }

  Tail of(net.sf.jsqlparser.statement.select.Select node) {
    // The parser leaves some of a set operation's clauses on its last branch.
    var last = node instanceof SetOperationList set ? set.getSelects().getLast() : node;
    return of(
        either(node.getOrderByElements(), last.getOrderByElements()),
        either(node.getLimit(), last.getLimit()),
        either(node.getOffset(), last.getOffset()),
        either(node.getFetch(), last.getFetch()));
  }

  Tail of(
      @Nullable List<OrderByElement> order,
      @Nullable Limit limitNode,
      @Nullable Offset offsetNode,
      @Nullable Fetch fetchNode) {
    int start = in.mark();
    List<OrderItem> orderBy = queries.orderBy(order);
    Span orderSpan = in.since(start);
    while (limit(limitNode) || offset(offsetNode) || fetch(fetchNode) || lock()) {
      // They come in any order.
    }
    return new Tail(orderBy, limit, offset, withTies, lock, orderSpan, in.since(start));
  }

  private boolean limit(@Nullable Limit node) {
    if (limit.isPresent() || !in.accept("limit")) {
      return in.accept("limit all");
    }
    Limit parsed = in.required(node);
    if (parsed.getOffset() != null) {
      offset = lower(parsed.getOffset());
      in.expect(",");
    }
    limit = lower(parsed.getRowCount());
    return true;
  }

  private boolean offset(@Nullable Offset node) {
    if (offset.isPresent() || !in.accept("offset")) {
      return false;
    }
    offset = lower(in.required(node).getOffset());
    var _ = in.accept("row") || in.accept("rows");
    return true;
  }

  private boolean fetch(@Nullable Fetch node) {
    if (limit.isPresent() || !(in.accept("fetch first") || in.accept("fetch next"))) {
      return false;
    }
    Expression count = in.required(node).getExpression();
    limit =
        count == null
            ? Optional.of(new Expr.Literal(Expr.Literal.Kind.NUMBER, "1", in.since(in.mark())))
            : lower(count);
    withTies = in.next(Token.Kind.KEYWORD).text().endsWith("with ties");
    return true;
  }

  private boolean lock() {
    int start = in.mark();
    if (LOCKS.stream().noneMatch(in::accept)) {
      return false;
    }
    if (in.accept("of")) {
      do {
        in.identifier();
      } while (in.accept(","));
    }
    var _ = in.accept("nowait") || in.accept("skip locked");
    lock = Optional.of(in.since(start));
    return true;
  }

  private Optional<Expr> lower(@Nullable Expression node) {
    return Optional.of(queries.expressions().expression(node));
  }

  private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
    return first != null ? first : second;
  }
}
