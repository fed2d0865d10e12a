package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A body, and the clauses around it. Its span leaves out any parentheses around it. */
public record Query(List<Cte> with, QueryBody body, Tail tail, Span span)
    implements Statement, QueryBody {

  @Override
  public List<Node> children() {
    return new Children().and(with, Cte::query).and(body).and(tail.expressions()).list();
  }

  /** This query, then those that are its whole body in parentheses. */
  public List<Query> unwrapped() {
    var layers = new ArrayList<>(List.of(this));
    while (layers.getLast().body instanceof Query inner) {
      layers.add(inner);
    }
    return layers;
  }

  /** The body, if it is one plain block. */
  public Optional<Select> select() {
    return body instanceof Select select ? Optional.of(select) : Optional.empty();
  }
}
