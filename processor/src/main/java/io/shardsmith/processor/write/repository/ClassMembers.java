package io.shardsmith.processor.write.repository;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.shardsmith.processor.write.GeneratedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Collects and names what a repository's methods need beside them. */
final class ClassMembers {
  static final String SHARDS = "shards";

  /** Well below the 65,535 bytes of code that may initialize the constants of one class. */
  private static final int MAX_INITIALIZER_BYTES = 20_000;

  private final ClassName type;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Set<String> obscuring = new LinkedHashSet<>();
  private final List<List<FieldSpec>> constants = new ArrayList<>();
  private final List<FieldSpec> fields = new ArrayList<>();
  private final List<MethodSpec> helpers = new ArrayList<>();
  private final CodeBlock.Builder initialization = CodeBlock.builder();
  private int initializerBytes;

  ClassMembers(ClassName type, List<String> inherited) {
    this.type = type;
    constants.add(new ArrayList<>());
    taken.addAll(inherited);
    obscuring.addAll(inherited);
    field(Spi.SHARDS, SHARDS, CodeBlock.of(SHARDS));
  }

  /**
   * Adds a constant, and returns the expression for it.
   *
   * @param bytes about how much code its initializer compiles to
   */
  CodeBlock constant(TypeName constantType, String hint, CodeBlock initializer, int bytes) {
    if (initializerBytes > 0 && initializerBytes + bytes > MAX_INITIALIZER_BYTES) {
      constants.add(new ArrayList<>());
      initializerBytes = 0;
    }
    initializerBytes += bytes;
    String name = newName(GeneratedNames.constantName(hint));
    obscuring.add(name);
    constants
        .getLast()
        .add(
            FieldSpec.builder(constantType, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(initializer)
                .build());
    return constants.size() == 1
        ? CodeBlock.of("$N", name)
        : CodeBlock.of("$T.$N", holder(constants.size()), name);
  }

  /** Adds a field that the constructor sets. */
  void field(TypeName fieldType, String name, CodeBlock initializer) {
    fields.add(FieldSpec.builder(fieldType, name, Modifier.PRIVATE, Modifier.FINAL).build());
    initialization.addStatement("this.$N = $L", name, initializer);
  }

  /** Adds a static method whose name came from {@link #newName}, and returns a reference to it. */
  CodeBlock helper(MethodSpec method) {
    helpers.add(method);
    return CodeBlock.of("$T::$N", type, method);
  }

  /** The hint, numbered if it is taken. */
  String newName(String hint) {
    String name = hint;
    while (!taken.add(name)) {
      name = hint + numbers.merge(hint, 2, (last, _) -> last + 1);
    }
    return name;
  }

  TypeSpec.Builder addTo(TypeSpec.Builder builder, List<MethodSpec> methods) {
    for (int part = 2; part <= constants.size(); part++) {
      builder.addType(
          TypeSpec.classBuilder(holder(part))
              .addJavadoc("More statements than one class could initialize.\n")
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .addFields(constants.get(part - 1))
              .build());
    }
    return builder
        .alwaysQualify(obscuring.toArray(String[]::new))
        .addFields(constants.getFirst())
        .addFields(fields)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(Spi.SHARDS, SHARDS)
                .addCode(initialization.build())
                .build())
        .addMethods(methods)
        .addMethods(helpers);
  }

  private ClassName holder(int part) {
    return type.nestedClass("Statements" + part);
  }
}
