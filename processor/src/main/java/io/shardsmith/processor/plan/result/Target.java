package io.shardsmith.processor.plan.result;

import io.shardsmith.processor.model.Entity;
import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.ValueType;
import java.util.List;
import java.util.Optional;

/** A type that a result is to be read into, before it has met the result's columns. */
public sealed interface Target {
  JavaType type();

  /**
   * A type that one column fills.
   *
   * @param nullable whether it receives SQL null, which otherwise throws
   */
  record Scalar(ValueType value, boolean nullable) implements Target {
    @Override
    public JavaType type() {
      return value.javaType();
    }
  }

  /**
   * A record.
   *
   * @param asScalar how one column can fill it, if it is the whole result and has one component
   * @param nullable whether it is null when an outer join found no row for it
   */
  record Composite(
      JavaType.Declared type,
      List<Field> fields,
      Optional<Entity> entity,
      Optional<Scalar> asScalar,
      boolean nullable)
      implements Target {}

  /** A {@code List} or a {@code Set} that is a component of a record. */
  record Many(JavaType type, boolean set, Target element) implements Target {}

  /**
   * A component of a record.
   *
   * @param column the name of the column that fills it
   */
  record Field(String name, String column, Target target) {}
}
