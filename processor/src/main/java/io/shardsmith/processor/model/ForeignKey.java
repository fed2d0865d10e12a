package io.shardsmith.processor.model;

import java.util.List;

/**
 * A constraint that each node enforces by itself. It never cascades.
 *
 * @param target the name of the referenced table
 * @param targetColumns the referenced table's primary key
 */
public record ForeignKey(
    String name, List<Column> columns, String target, List<Column> targetColumns) {
  public ForeignKey {
    columns = List.copyOf(columns);
    targetColumns = List.copyOf(targetColumns);
  }
}
