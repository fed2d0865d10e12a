package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;

/** An expression. What the proof reasons about has its own type; the rest is an operation. */
public sealed interface Expr extends Node {

  /** This expression and its parts of a type, without looking into subqueries. */
  default <T extends Node> List<T> parts(Class<T> type) {
    return descendants(type, Expr.class::isInstance);
  }

  /** An expression without parts. */
  sealed interface Atom extends Expr {
    @Override
    default List<Node> children() {
      return List.of();
    }
  }

  record ColumnRef(Optional<Identifier> qualifier, Identifier name, Span span) implements Atom {}

  /** {@code *} or {@code t.*}. */
  record Star(Optional<Identifier> qualifier, Span span) implements Atom {}

  record Param(String path, Span span) implements Atom {}

  /**
   * A constant.
   *
   * @param text a string's value, or else the token in lower case
   */
  record Literal(Kind kind, String text, Span span) implements Atom {
    public enum Kind {
      NULL,
      DEFAULT,
      BOOLEAN,
      NUMBER,
      STRING,
      /** One whose value is not read, such as {@code x'1f'} or the name of a collation. */
      OTHER
    }
  }

  record And(List<Expr> operands, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.copyOf(operands);
    }
  }

  record Or(List<Expr> operands, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.copyOf(operands);
    }
  }

  /** One of {@code = <> < <= > >=}. */
  record Comparison(String operator, Expr left, Expr right, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(left, right);
    }
  }

  /** {@code x in (a, b)}. A collection parameter is the only member of its list. */
  record InList(Expr operand, boolean negated, List<Expr> members, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return new Children().and(operand).and(members).list();
    }
  }

  /** {@code x in (select ...)}, which {@code = any} and {@code <> all} also spell. */
  record InQuery(Expr operand, boolean negated, Query query, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(operand, query);
    }
  }

  record Exists(Query query, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(query);
    }
  }

  /** A query as a value. Unlike other spans, this one holds the parentheses. */
  record Subquery(Query query, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(query);
    }
  }

  record Row(List<Expr> values, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.copyOf(values);
    }
  }

  /**
   * A cast in any spelling, or a typed literal.
   *
   * @param type in lower case, with single spaces between its tokens
   */
  record Cast(Expr operand, String type, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.of(operand);
    }
  }

  /** A {@code case}, with a result for each of its conditions. */
  record Case(
      Optional<Expr> operand,
      List<Expr> conditions,
      List<Expr> results,
      Optional<Expr> otherwise,
      Span span)
      implements Expr {
    @Override
    public List<Node> children() {
      return new Children().and(operand).and(conditions).and(results).and(otherwise).list();
    }
  }

  /**
   * A call of a function. Keywords among the arguments, as in {@code extract(year from x)}, are
   * only in the text.
   *
   * @param name in lower case, after its schema and a dot if it has one
   * @param order an aggregate's own order, from its arguments or from {@code within group}
   */
  record Call(
      String name,
      boolean distinct,
      List<Expr> arguments,
      List<OrderItem> order,
      Optional<Expr> filter,
      Optional<Window> window,
      Span span)
      implements Expr {
    @Override
    public List<Node> children() {
      return new Children()
          .and(arguments)
          .and(order, OrderItem::expr)
          .and(filter)
          .and(window.map(Window::expressions).orElse(List.of()))
          .list();
    }
  }

  /**
   * Any other operator, such as {@code not}, {@code +}, {@code ->>}, {@code is not null}, {@code
   * not like}, {@code between}, {@code collate} or the {@code any} of {@code x > any (...)}.
   */
  record Operation(String operator, List<Expr> operands, Span span) implements Expr {
    @Override
    public List<Node> children() {
      return List.copyOf(operands);
    }
  }
}
