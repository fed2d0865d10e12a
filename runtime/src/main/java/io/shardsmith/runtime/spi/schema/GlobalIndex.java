package io.shardsmith.runtime.spi.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index from a term to the rows that have it, wherever they are.
 *
 * @param local the index on the term's columns and the token, which finds the rows on their node;
 *     this index has its name, and is unique if that one is
 * @param entries null unless the index is eventual: then the table, sharded by the term, that has a
 *     row for each indexed row. Its columns copy those of the same names, with the primary key.
 */
public record GlobalIndex(LocalIndex local, List<Column> columns, @Nullable Table entries) {
  public static GlobalIndex of(LocalIndex local, Column... columns) {
    return new GlobalIndex(local, List.of(columns), null);
  }

  /** The same index, kept through the outbox. */
  public GlobalIndex eventualIn(Table entries) {
    return new GlobalIndex(local, columns, entries);
  }

  public boolean isEventual() {
    return entries != null;
  }

  public String name() {
    return local.name();
  }

  public Table table() {
    return local.table();
  }

  public boolean unique() {
    return local.unique();
  }
}
