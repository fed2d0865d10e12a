package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.schema.Table;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How to write one kind of entity. Each statement's arguments are the entity's stored values, in
 * the order of the table's columns.
 *
 * @param update changes the row with this primary key; with a version, only if that is the
 *     entity's, and raises it by one. It ends in a WHERE to which an AND can be added.
 * @param upsert inserts, or updates the row with this primary key. MariaDB would also update a row
 *     that only shares another unique value, so there it assigns null to that row's primary key,
 *     which fails and is reported as a duplicate.
 * @param delete removes the row with this primary key; with a version, only if that is the
 *     entity's. It ends in a WHERE.
 * @param insertArrays PostgreSQL's form of {@code insert} for many rows: it has the same binds, and
 *     each is an array. Null where a column's type does not allow it.
 */
public record Entity<E>(
    Table table,
    Function<E, @Nullable Object[]> values,
    boolean versioned,
    Sql insert,
    Sql update,
    Sql upsert,
    Sql delete,
    @Nullable String insertArrays,
    List<IndexMaintainer<E>> indexes) {
  public Sql sqlFor(Write write) {
    return switch (write) {
      case INSERT -> insert;
      case UPDATE -> update;
      case UPSERT -> upsert;
      case DELETE -> delete;
    };
  }
}
