package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;

/**
 * A record and its table.
 *
 * @param components in declaration order, which is also that of the table's record columns
 * @param varyingDefaults the extra columns of a replicated table whose default differs by node
 */
public record Entity(
    JavaType.Declared type,
    Table table,
    List<Component> components,
    Optional<Component> version,
    Optional<GeneratedId> generatedId,
    List<Column> varyingDefaults) {

  public Entity {
    components = List.copyOf(components);
    varyingDefaults = List.copyOf(varyingDefaults);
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
