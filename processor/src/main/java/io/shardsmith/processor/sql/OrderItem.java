package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;

/** One key of an {@code order by}. Its span holds the direction and the place of nulls. */
public record OrderItem(Expr expr, boolean descending, Nulls nulls, Span span) {

  public enum Nulls {
    /** Wherever the dialect puts them. */
    DEFAULT,
    FIRST,
    LAST
  }
}
