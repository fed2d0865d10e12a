package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.model.ValueType;
import io.shardsmith.processor.model.query.Parameter;
import java.util.List;
import java.util.Optional;

/** A parameter, or a component of one, that SQL can name. */
public sealed interface Input {
  Parameter parameter();

  /** A parameter's name, then the accessors that lead from it to the input. */
  List<Step> access();

  /**
   * One name of a path.
   *
   * @param nullable whether it is marked {@code @Nullable}; then what follows it may be null too
   */
  record Step(String name, boolean nullable) {}

  record Scalar(Parameter.Value parameter, List<Step> access, ValueType type) implements Input {}

  /** A collection of scalars, which have one part each, or of rows. */
  record Members(Parameter.Collection parameter, List<Step> access, List<Part> parts)
      implements Input {}

  /**
   * A column's worth of a collection's member.
   *
   * @param accessor none if it is the member itself
   */
  record Part(Optional<String> accessor, ValueType type) {}
}
