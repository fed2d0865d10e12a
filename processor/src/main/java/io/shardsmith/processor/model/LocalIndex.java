package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;

/**
 * An ordinary index, on each node.
 *
 * @param where the predicate of a partial index, as the user wrote it
 */
public record LocalIndex(String name, List<Part> parts, boolean unique, Optional<String> where) {

  public record Part(Column column, boolean descending) {}

  public LocalIndex {
    parts = List.copyOf(parts);
  }

  public List<Column> columns() {
    return parts.stream().map(Part::column).toList();
  }
}
