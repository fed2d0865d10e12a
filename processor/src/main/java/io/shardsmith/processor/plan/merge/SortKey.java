package io.shardsmith.processor.plan.merge;

import io.shardsmith.processor.sql.OrderItem;

/**
 * A term of an ORDER BY.
 *
 * @param column the position in the result, from 1
 * @param bytewise whether it is text that Java can compare
 */
public record SortKey(int column, boolean descending, Nulls nulls, boolean bytewise) {
  /** Where nulls go. */
  public enum Nulls {
    DEFAULT,
    FIRST,
    LAST
  }

  static SortKey of(OrderItem item, int column, Term term) {
    return of(column, item.descending(), item.nulls(), term);
  }

  static SortKey of(int column, boolean descending, OrderItem.Nulls nulls, Term term) {
    return new SortKey(column, descending, Nulls.valueOf(nulls.name()), term.isBytewise());
  }
}
