package io.shardsmith.processor.write.repository;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import io.shardsmith.processor.plan.method.MethodPlan;
import io.shardsmith.processor.write.Literals;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The parameters and local variables of one generated method. */
final class Variables {
  private final String method;
  private final Set<String> checked = new HashSet<>();
  private final NameAllocator names = new NameAllocator();
  private final Map<String, String> parameters = new HashMap<>();
  private final CodeBlock.Builder declarations = CodeBlock.builder();

  /**
   * Names the parameters, as the user did unless that would hide something.
   *
   * @param reserved the fields and outermost packages that the method's body may name
   */
  Variables(MethodPlan method, Set<String> reserved) {
    this.method = method.label();
    reserved.forEach(names::newName);
    method.parameters().forEach(formal -> parameters.put(formal.name(), newName(formal.name())));
  }

  CodeBlock parameter(String declaredName) {
    return CodeBlock.of("$N", parameterName(declaredName));
  }

  String parameterName(String declaredName) {
    return requireNonNull(parameters.get(declaredName));
  }

  /** Declares a variable before the method's last statement, and returns it. */
  CodeBlock local(String hint, CodeBlock initializer) {
    String name = newName(hint);
    declarations.add("var $N = $L;\n", name, initializer);
    return CodeBlock.of("$N", name);
  }

  /** Checks a value once, before whatever is declared next, with an error that names it. */
  CodeBlock required(CodeBlock value, String name) {
    if (checked.add(name)) {
      declarations.add(
          "$T.requireNonNull($L, $L);\n",
          Objects.class,
          value,
          Literals.string(method + ": " + name + " is null"));
    }
    return value;
  }

  /** A parameter that may not be null. */
  CodeBlock required(String declaredName) {
    return required(parameter(declaredName), declaredName);
  }

  /** A free name. It starts in lower case, so it hides no class and no constant. */
  String newName(String hint) {
    return names.newName(Character.isLowerCase(hint.charAt(0)) ? hint : "the" + hint);
  }

  CodeBlock declarations() {
    return declarations.build();
  }
}
