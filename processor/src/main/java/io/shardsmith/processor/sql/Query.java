package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;

/** A body, and the clauses around it. Its span leaves out any parentheses around it. */
public record Query(List<Cte> with, QueryBody body, Tail tail, Span span)
    implements Statement, QueryBody {

  @Override
  public List<Node> children() {
    return new Children().and(with, Cte::query).and(body).and(tail.expressions()).list();
  }

  /** The body, if it is one plain block. */
  public Optional<Select> select() {
    return body instanceof Select select ? Optional.of(select) : Optional.empty();
  }
}
