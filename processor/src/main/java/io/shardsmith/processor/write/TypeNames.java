package io.shardsmith.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import io.shardsmith.processor.model.JavaType;
import java.util.List;

/** JavaPoet's names for the model's types, and for the runtime's. */
public final class TypeNames {
  private TypeNames() {}

  /** A type of the runtime's root package. */
  public static ClassName runtime(String simpleName) {
    return ClassName.get("io.shardsmith.runtime", simpleName);
  }

  /** A type of the runtime's {@code spi} package. */
  public static ClassName spi(String simpleName) {
    return ClassName.get("io.shardsmith.runtime.spi", simpleName);
  }

  /** A type of the runtime's {@code spi.schema} package. */
  public static ClassName schema(String simpleName) {
    return ClassName.get("io.shardsmith.runtime.spi.schema", simpleName);
  }

  /** A type of the runtime's {@code spi.query} package. */
  public static ClassName query(String simpleName) {
    return ClassName.get("io.shardsmith.runtime.spi.query", simpleName);
  }

  public static TypeName of(JavaType type) {
    return switch (type) {
      case JavaType.Primitive(Class<?> primitive) -> TypeName.get(primitive);
      case JavaType.Array(JavaType element) -> ArrayTypeName.of(of(element));
      case JavaType.Declared declared when declared.arguments().isEmpty() -> raw(declared);
      case JavaType.Declared declared ->
          ParameterizedTypeName.get(
              raw(declared),
              declared.arguments().stream().map(TypeNames::of).toArray(TypeName[]::new));
      case JavaType.Wildcard(var extendsBound, var superBound) ->
          superBound
              .map(bound -> WildcardTypeName.supertypeOf(of(bound)))
              .orElseGet(() ->
                  WildcardTypeName.subtypeOf(
                      extendsBound.map(TypeNames::of).orElse(ClassName.OBJECT)));
      case JavaType.Variable(String name) -> TypeVariableName.get(name);
    };
  }

  public static ClassName raw(JavaType.Declared type) {
    List<String> names = type.simpleNames();
    return ClassName.get(
        type.packageName(), names.getFirst(), names.stream().skip(1).toArray(String[]::new));
  }
}
