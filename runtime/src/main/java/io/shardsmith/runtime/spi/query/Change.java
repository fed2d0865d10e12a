package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.Column;
import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A repository's own insert, update or delete.
 *
 * @param table the table that it writes; for a replicated one the route is {@link Route#any}
 * @param readsReplicated whether it also names a replicated table
 * @param capture how to tell which rows it writes, if that matters to a global index, or if a
 *     replicated table must log those rows in place of the statement
 * @param logged the columns of such rows that it gives values; none for a delete
 */
public record Change(
    String method,
    Table table,
    Sql sql,
    boolean readsReplicated,
    @Nullable Capture capture,
    List<Column> logged) {

  /** A way to learn the primary keys of the rows that a statement writes. */
  public sealed interface Capture {}

  /** An insert whose result ends with the columns of the primary key. */
  public record ReturnedKeys() implements Capture {}

  /**
   * An update or delete that is kept to the rows that were locked for it. It splices one argument
   * more than the call has: an {@link InList} of their primary keys, which it must not assign.
   *
   * @param targets selects the primary keys of the rows that the statement matches, for update
   */
  public record LockedKeys(Sql targets) implements Capture {}

  /**
   * SQL that the checker has not read. Its count does not say whether it wrote, so it runs in a
   * transaction, which can be taken back.
   */
  public record Unknown() implements Capture {}

  public static Change of(String method, Table table, Sql sql) {
    return new Change(method, table, sql, false, null, List.of());
  }

  public Change readingReplicated() {
    return new Change(method, table, sql, true, capture, logged);
  }

  public Change returningKeys() {
    return new Change(method, table, sql, readsReplicated, new ReturnedKeys(), logged);
  }

  public Change lockingFirst(Sql targets) {
    return new Change(method, table, sql, readsReplicated, new LockedKeys(targets), logged);
  }

  public Change unchecked() {
    return new Change(method, table, sql, readsReplicated, new Unknown(), logged);
  }

  public Change logging(Column... columns) {
    return new Change(method, table, sql, readsReplicated, capture, List.of(columns));
  }
}
