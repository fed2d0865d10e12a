package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.model.JavaType;
import java.util.List;

/**
 * One abstract method, with the type arguments that its repository gives it.
 *
 * @param label what errors and reports call it, such as {@code Orders.latest}
 */
public record MethodPlan(
    String label,
    String name,
    List<Formal> parameters,
    boolean varargs,
    JavaType returnType,
    Operation operation) {

  /** A parameter as it is declared. */
  public record Formal(String name, JavaType type) {}

  public MethodPlan {
    parameters = List.copyOf(parameters);
  }
}
