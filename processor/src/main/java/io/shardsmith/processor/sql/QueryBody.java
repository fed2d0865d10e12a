package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;

/** What gives a query its rows. A {@link Query} here is one in parentheses. */
public sealed interface QueryBody extends Node
    permits Select, Query, QueryBody.SetOperation, QueryBody.Values {

  /** Two branches, nested as the servers nest them: {@code intersect} binds tightest. */
  record SetOperation(Operator operator, boolean all, QueryBody left, QueryBody right, Span span)
      implements QueryBody {

    public enum Operator {
      UNION,
      INTERSECT,
      EXCEPT
    }

    @Override
    public List<Node> children() {
      return List.of(left, right);
    }
  }

  record Values(List<Expr.Row> rows, Span span) implements QueryBody {
    @Override
    public List<Node> children() {
      return List.copyOf(rows);
    }
  }
}
