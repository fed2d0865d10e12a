package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.Table;

/**
 * A repository's own insert, update or delete.
 *
 * @param table the table that it writes; for a replicated one the route is {@link Route#any}
 * @param readsReplicated whether it also names a replicated table
 */
public record Change(String method, Table table, Sql sql, boolean readsReplicated) {
  public static Change of(String method, Table table, Sql sql) {
    return new Change(method, table, sql, false);
  }

  public Change readingReplicated() {
    return new Change(method, table, sql, true);
  }
}
