package io.shardsmith.processor.model;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A {@code @ShardedDatabase} interface with its entities. */
public final class DatabaseModel {
  private final JavaType.Declared type;
  private final List<Entity> entities;
  private final List<JavaType.Declared> converters;
  private final Schema schema;
  private final Map<JavaType, Entity> entitiesByType = new HashMap<>();
  private final Map<String, Entity> entitiesByTable = new HashMap<>();

  public DatabaseModel(
      JavaType.Declared type,
      List<Entity> entities,
      List<JavaType.Declared> converters,
      Collection<String> functions) {
    this.type = type;
    this.entities = List.copyOf(entities);
    this.converters = List.copyOf(converters);
    this.schema = new Schema(entities.stream().map(Entity::table).toList(), functions);
    for (Entity entity : entities) {
      entitiesByType.put(entity.type(), entity);
      entitiesByTable.put(entity.table().name(), entity);
    }
  }

  public JavaType.Declared type() {
    return type;
  }

  public List<Entity> entities() {
    return entities;
  }

  public List<JavaType.Declared> converters() {
    return converters;
  }

  public Schema schema() {
    return schema;
  }

  public Optional<Entity> entity(JavaType type) {
    return Optional.ofNullable(entitiesByType.get(type));
  }

  /** The entity of one of this schema's tables. */
  public Entity entityOf(Table table) {
    return Objects.requireNonNull(entitiesByTable.get(table.name()), table.name());
  }
}
