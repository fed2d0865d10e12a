package io.shardsmith.admin.shape;

import java.util.List;
import java.util.Optional;

/**
 * A live table.
 *
 * @param quoted its name for SQL
 * @param primaryKey empty if it has none
 * @param uniques its other unique indexes that are on plain columns and on every row
 */
public record TableShape(
    String name,
    String quoted,
    List<ColumnShape> columns,
    List<ColumnShape> primaryKey,
    List<List<ColumnShape>> uniques,
    List<Reference> references) {

  /** The column with this name, in any case. */
  public Optional<ColumnShape> column(String name) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .or(() -> columns.stream().filter(it -> it.name().equalsIgnoreCase(name)).findFirst());
  }

  public boolean isUnique(ColumnShape column) {
    return primaryKey.equals(List.of(column)) || uniques.contains(List.of(column));
  }
}
