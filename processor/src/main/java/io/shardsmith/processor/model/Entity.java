package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;

/**
 * A record and its table.
 *
 * @param components in declaration order, which is also that of the table's record columns
 */
public record Entity(
    JavaType.Declared type,
    Table table,
    List<Component> components,
    Optional<Component> version,
    Optional<GeneratedId> generatedId) {

  public Entity {
    components = List.copyOf(components);
  }

  /** The component with this Java name. */
  public Optional<Component> component(String name) {
    return components.stream().filter(component -> component.name().equals(name)).findFirst();
  }

  /** The component that a column stores; none for an extra column. */
  public Optional<Component> componentOf(Column column) {
    return components.stream()
        .filter(component -> component.column().name().equals(column.name()))
        .findFirst();
  }
}
