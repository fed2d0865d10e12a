package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;

/** Something that a statement reads rows from. */
public sealed interface FromItem extends Node {

  /** A table or a CTE. */
  record TableRef(Identifier name, Optional<Identifier> alias, Span span) implements FromItem {
    @Override
    public List<Node> children() {
      return List.of();
    }

    /** What the rest of the statement calls it. */
    public Identifier exposedName() {
      return alias.orElse(name);
    }
  }

  record Derived(
      Query query, boolean lateral, Identifier alias, List<Identifier> columns, Span span)
      implements FromItem {
    @Override
    public List<Node> children() {
      return List.of(query);
    }
  }

  /** A function that returns rows, such as {@code unnest}. */
  record FunctionRows(
      Expr.Call call,
      boolean ordinality,
      Optional<Identifier> alias,
      List<Identifier> columns,
      Span span)
      implements FromItem {
    @Override
    public List<Node> children() {
      return List.of(call);
    }
  }

  /** A join. A cross join is an inner one without a condition. */
  record Join(
      Kind kind,
      FromItem left,
      FromItem right,
      Optional<Expr> on,
      List<Identifier> using,
      Span span)
      implements FromItem {

    public enum Kind {
      INNER,
      LEFT,
      RIGHT,
      FULL;

      /** Whether a row of the result can lack the left side. */
      public boolean padsLeft() {
        return this == RIGHT || this == FULL;
      }

      public boolean padsRight() {
        return this == LEFT || this == FULL;
      }
    }

    @Override
    public List<Node> children() {
      return new Children().and(left).and(right).and(on).list();
    }
  }
}
