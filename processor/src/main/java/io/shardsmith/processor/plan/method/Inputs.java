package io.shardsmith.processor.plan.method;

import static java.util.Objects.requireNonNull;

import io.shardsmith.processor.model.query.Parameter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a statement can take from a method's parameters.
 *
 * @param bindable what the SQL can name, by the path that follows the colon
 * @param page the name of the {@code PageRequest} parameter
 * @param condition the name of the parameter that is a jOOQ condition
 * @param sort the name of the parameter that holds jOOQ sort fields
 */
public record Inputs(
    Map<String, Input> bindable,
    Optional<String> page,
    Optional<String> condition,
    Optional<String> sort) {

  public Inputs {
    bindable = Collections.unmodifiableMap(new LinkedHashMap<>(bindable));
  }

  /** The bindable inputs as the planner sees them. */
  public List<Parameter> parameters() {
    return bindable.values().stream().map(Input::parameter).toList();
  }

  public Input.Scalar scalar(Parameter.Value parameter) {
    return (Input.Scalar) requireNonNull(bindable.get(parameter.path()));
  }

  public Input.Members members(Parameter.Collection parameter) {
    return (Input.Members) requireNonNull(bindable.get(parameter.path()));
  }
}
