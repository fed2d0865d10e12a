package io.shardsmith.processor.plan.method;

import io.shardsmith.processor.model.JavaType;
import java.util.List;

/**
 * A repository interface, and its abstract methods.
 *
 * @param memberNames of every method, constant and nested type that an implementation inherits
 */
public record RepositoryPlan(
    JavaType.Declared type, List<MethodPlan> methods, List<String> memberNames) {
  public RepositoryPlan {
    methods = List.copyOf(methods);
    memberNames = List.copyOf(memberNames);
  }
}
