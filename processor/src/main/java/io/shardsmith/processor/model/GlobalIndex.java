package io.shardsmith.processor.model;

import java.util.List;

/**
 * An index across all nodes, from a term to the keys of the rows that have it.
 *
 * @param name unique in the schema
 */
public record GlobalIndex(String name, List<Column> term, boolean unique) {
  public GlobalIndex {
    term = List.copyOf(term);
  }
}
