package io.shardsmith.processor.sql;

import io.shardsmith.processor.model.Span;
import java.util.List;
import java.util.Optional;

/** A whole statement. */
public sealed interface Statement extends Node permits Query, Statement.Write {

  List<Cte> with();

  /** A statement that changes one table. */
  sealed interface Write extends Statement {
    FromItem.TableRef target();

    /** The {@code set} of an update or of an upsert. */
    List<Assignment> assignments();

    List<SelectItem> returning();

    /** The {@code returning} with its keyword; empty, at the statement's end, if absent. */
    Span returningSpan();
  }

  /**
   * An insert.
   *
   * @param columns empty if the text lists none
   */
  record Insert(
      List<Cte> with,
      FromItem.TableRef target,
      List<Identifier> columns,
      Query source,
      Optional<Conflict> conflict,
      List<SelectItem> returning,
      Span returningSpan,
      Span span)
      implements Write {

    @Override
    public List<Assignment> assignments() {
      return conflict.map(Conflict::assignments).orElse(List.of());
    }

    @Override
    public List<Node> children() {
      return new Children()
          .and(with, Cte::query)
          .and(target)
          .and(source)
          .and(assignments(), Assignment::value)
          .and(conflict.map(Conflict::conditions).orElse(List.of()))
          .and(returning, SelectItem::expr)
          .list();
    }
  }

  /**
   * {@code on conflict}, {@code on duplicate key update} or {@code insert ignore}.
   *
   * @param conditions the {@code where} of the conflict's target, and that of its update
   */
  record Conflict(List<Identifier> columns, List<Assignment> assignments, List<Expr> conditions) {}

  /**
   * An update or a delete.
   *
   * @param from all that it reads; the target is the first table of the first item
   * @param assignments none in a delete
   * @param whereSpan the {@code where} with its keyword; empty, where it would be, if absent
   */
  record Change(
      List<Cte> with,
      Span verb,
      FromItem.TableRef target,
      List<FromItem> from,
      List<Assignment> assignments,
      Optional<Expr> where,
      Span whereSpan,
      Tail tail,
      List<SelectItem> returning,
      Span returningSpan,
      Span span)
      implements Write {

    public boolean isDelete() {
      return assignments.isEmpty();
    }

    @Override
    public List<Node> children() {
      return new Children()
          .and(with, Cte::query)
          .and(from)
          .and(assignments, Assignment::value)
          .and(where)
          .and(tail.expressions())
          .and(returning, SelectItem::expr)
          .list();
    }
  }
}
