package io.shardsmith.runtime.spi.merge;

import io.shardsmith.runtime.spi.query.Sql;

/**
 * A term of a page's order.
 *
 * @param expression the sort value, as the statement's condition can name it
 */
public record PageKey(SortKey order, Sql expression, boolean nullable) {
  public static PageKey of(SortKey order, Sql expression) {
    return new PageKey(order, expression, false);
  }

  public PageKey asNullable() {
    return new PageKey(order, expression, true);
  }
}
