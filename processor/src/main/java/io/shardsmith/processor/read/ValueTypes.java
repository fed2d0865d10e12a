package io.shardsmith.processor.read;

import io.shardsmith.processor.model.JavaType;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.StandardType;
import io.shardsmith.processor.model.ValueType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Says which Java types fit one column, and how, given a database's converters. */
public final class ValueTypes {
  private static final Map<JavaType, SqlType> DIRECT = new HashMap<>();
  private static final Map<JavaType, StandardType> STANDARD = new HashMap<>();

  static {
    for (SqlType type : SqlType.values()) {
      if (type != SqlType.JSON) {
        DIRECT.put(JavaType.of(type.storedClass()), type);
      }
    }
    for (StandardType type : StandardType.values()) {
      STANDARD.put(JavaType.of(type.javaClass()), type);
    }
  }

  /** A user's converter, and the type that it stores values as. */
  record Registered(JavaType.Declared converter, TypeMirror stored) {}

  private final Map<JavaType, Registered> converters;
  private final String packageName;

  /**
   * Creates the mapping.
   *
   * @param packageName where the generated code goes, which must be able to name each type
   */
  ValueTypes(Map<JavaType, Registered> converters, String packageName) {
    this.converters = new LinkedHashMap<>(converters);
    this.packageName = packageName;
  }

  /** How the type is stored; nothing if it does not fit one column. */
  public Optional<ValueType> of(TypeMirror type) {
    return resolve(type, new HashSet<>());
  }

  /** Whether generated code can name the type. */
  public boolean isVisible(TypeElement type) {
    return JavaTypes.isVisibleFrom(packageName, type);
  }

  List<JavaType.Declared> converters() {
    return converters.values().stream().map(Registered::converter).toList();
  }

  /** Whether the runtime binds this type as it is, so that no converter may claim it. */
  static boolean isStoredType(JavaType type) {
    return DIRECT.containsKey(type.boxed());
  }

  private Optional<ValueType> resolve(TypeMirror type, Set<JavaType> enclosing) {
    JavaType javaType = JavaTypes.of(type);
    JavaType boxed = javaType.boxed();
    SqlType direct = DIRECT.get(boxed);
    if (direct != null) {
      return Optional.of(new ValueType.Direct(javaType, direct));
    }
    boolean declared = type.getKind() == TypeKind.DECLARED;
    if (!enclosing.add(javaType) || (declared && !isVisible(JavaTypes.element(type)))) {
      return Optional.empty();
    }
    Registered registered = converters.get(boxed);
    if (registered != null) {
      return resolve(registered.stored(), enclosing)
          .map(inner -> new ValueType.Converted(javaType, registered.converter(), inner));
    }
    StandardType standard = STANDARD.get(boxed);
    if (standard != null) {
      return Optional.of(new ValueType.Standard(javaType, standard));
    }
    return declared ? userType(JavaTypes.element(type), javaType, enclosing) : Optional.empty();
  }

  private Optional<ValueType> userType(
      TypeElement element, JavaType javaType, Set<JavaType> enclosing) {
    if (element.getKind() == ElementKind.ENUM) {
      return Optional.of(new ValueType.Enumeration(javaType, constantsOf(element)));
    }
    if (element.getKind() != ElementKind.RECORD
        || element.getRecordComponents().size() != 1
        || !element.getTypeParameters().isEmpty()) {
      return Optional.empty();
    }
    RecordComponentElement only = element.getRecordComponents().getFirst();
    // One SQL null cannot stand both for no wrapper and for a wrapper around null.
    return Nullness.isNullable(only)
        ? Optional.empty()
        : resolve(only.asType(), enclosing)
            .map(inner -> new ValueType.Wrapper(javaType, only.getSimpleName().toString(), inner));
  }

  private static List<String> constantsOf(TypeElement enumeration) {
    return enumeration.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .map(constant -> constant.getSimpleName().toString())
        .toList();
  }
}
