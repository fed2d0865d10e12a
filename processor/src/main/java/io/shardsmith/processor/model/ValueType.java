package io.shardsmith.processor.model;

import java.util.List;

/** A Java type that fits one column, and how it becomes the stored value. */
public sealed interface ValueType {

  JavaType javaType();

  SqlType sqlType();

  /** A type that is stored as it is, boxed if need be. */
  record Direct(JavaType javaType, SqlType sqlType) implements ValueType {}

  /** A type of the JDK that is stored as another. */
  record Standard(JavaType javaType, StandardType standard) implements ValueType {
    @Override
    public SqlType sqlType() {
      return standard.sqlType();
    }
  }

  /** An enum, stored by name. */
  record Enumeration(JavaType javaType, List<String> constants) implements ValueType {
    public Enumeration {
      constants = List.copyOf(constants);
    }

    @Override
    public SqlType sqlType() {
      return SqlType.TEXT;
    }
  }

  /** A record with one component, stored as that component. */
  record Wrapper(JavaType javaType, String accessor, ValueType inner) implements ValueType {
    @Override
    public SqlType sqlType() {
      return inner.sqlType();
    }
  }

  /** A type that the user's converter turns into {@code inner}. */
  record Converted(JavaType javaType, JavaType.Declared converter, ValueType inner)
      implements ValueType {
    @Override
    public SqlType sqlType() {
      return inner.sqlType();
    }
  }

  default boolean isPrimitive() {
    return javaType() instanceof JavaType.Primitive;
  }

  /** What is left under all wrappers and converters. */
  default ValueType innermost() {
    return switch (this) {
      case Wrapper wrapper -> wrapper.inner().innermost();
      case Converted converted -> converted.inner().innermost();
      case Direct _, Standard _, Enumeration _ -> this;
    };
  }
}
