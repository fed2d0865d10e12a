package io.shardsmith.processor.read.repository;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.plan.method.Operation;
import io.shardsmith.processor.read.Annotated;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * An abstract method as its repository sees it.
 *
 * @param label such as {@code Orders.latest}, even if the method is inherited
 */
record Declaration(
    String label, ExecutableElement element, List<Declared> parameters, Typed returned) {

  /** A parameter. */
  record Declared(VariableElement element, Typed type) {
    String name() {
      return element.getSimpleName().toString();
    }
  }

  static Declaration of(TypeElement repository, ExecutableElement method, Types types) {
    var resolved = (ExecutableType) types.asMemberOf((DeclaredType) repository.asType(), method);
    List<Declared> parameters = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      TypeMirror type = resolved.getParameterTypes().get(parameters.size());
      parameters.add(new Declared(parameter, Typed.of(type, parameter.asType(), method)));
    }
    return new Declaration(
        labelOf(repository, method),
        method,
        parameters,
        Typed.of(resolved.getReturnType(), method.getReturnType(), method));
  }

  static String labelOf(TypeElement repository, ExecutableElement method) {
    return repository.getSimpleName() + "." + method.getSimpleName();
  }

  Optional<Annotated> annotation(Class<? extends Annotation> type) {
    return Annotated.find(element, type);
  }

  boolean has(Class<? extends Annotation> type) {
    return Annotated.has(element, type);
  }

  /** Whether the names are those that a compiler makes up for a class file without any. */
  boolean lostParameterNames() {
    return !parameters.isEmpty()
        && IntStream.range(0, parameters.size())
            .allMatch(i -> parameters.get(i).name().equals("arg" + i));
  }

  /** An error that points at the method. */
  Refusal refuse(Finding finding) {
    return new Refusal(finding, element);
  }

  MethodPlan planned(Operation operation) {
    return new MethodPlan(
        label,
        element.getSimpleName().toString(),
        parameters.stream().map(p -> new MethodPlan.Formal(p.name(), p.type().javaType())).toList(),
        element.isVarArgs(),
        returned.javaType(),
        operation);
  }
}
