package io.shardsmith.runtime.spi.schema;

import java.util.List;

/**
 * An index from a term to the rows that have it, wherever they are.
 *
 * @param local the index on the term's columns and the token, which finds the rows on their node;
 *     this index has its name, and is unique if that one is
 */
public record GlobalIndex(LocalIndex local, List<Column> columns) {
  public static GlobalIndex of(LocalIndex local, Column... columns) {
    return new GlobalIndex(local, List.of(columns));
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
