package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The clauses that order, cut and lock a statement's rows.
 *
 * @param limit the count of a {@code limit} or of a {@code fetch first}
 * @param lock the place of {@code for update} or the like
 * @param orderSpan the {@code order by} with its keyword; empty, at the end of the body, if absent
 * @param span all of these clauses; empty, at the end of the body, if there are none
 */
public record Tail(
    List<OrderItem> orderBy,
    Optional<Expr> limit,
    Optional<Expr> offset,
    boolean withTies,
    Optional<Span> lock,
    Span orderSpan,
    Span span) {

  /** Whether a limit or an offset drops rows. */
  public boolean cutsRows() {
    return limit.isPresent() || offset.isPresent();
  }

  public List<Expr> expressions() {
    var expressions = new ArrayList<Expr>();
    orderBy.forEach(item -> expressions.add(item.expr()));
    limit.ifPresent(expressions::add);
    offset.ifPresent(expressions::add);
    return expressions;
  }
}
