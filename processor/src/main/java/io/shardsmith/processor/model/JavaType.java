package io.shardsmith.processor.model;

import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;

/** A Java type, without its annotations. Equal types are equal values. */
public sealed interface JavaType {

  /** The type with simple names, for messages. */
  String display();

  /** A primitive, such as {@code long.class}. */
  record Primitive(Class<?> type) implements JavaType {
    @Override
    public String display() {
      return type.getName();
    }
  }

  record Array(JavaType element) implements JavaType {
    @Override
    public String display() {
      return element.display() + "[]";
    }
  }

  /**
   * A class or interface.
   *
   * @param simpleNames from the top-level type inwards
   */
  record Declared(String packageName, List<String> simpleNames, List<JavaType> arguments)
      implements JavaType {
    public Declared {
      simpleNames = List.copyOf(simpleNames);
      arguments = List.copyOf(arguments);
    }

    public String simpleName() {
      return simpleNames.getLast();
    }

    public String qualifiedName() {
      return (packageName.isEmpty() ? "" : packageName + ".") + String.join(".", simpleNames);
    }

    @Override
    public String display() {
      return arguments.isEmpty()
          ? simpleName()
          : arguments.stream()
              .map(JavaType::display)
              .collect(joining(", ", simpleName() + "<", ">"));
    }
  }

  record Wildcard(Optional<JavaType> extendsBound, Optional<JavaType> superBound)
      implements JavaType {
    @Override
    public String display() {
      return "?"
          + extendsBound.map(bound -> " extends " + bound.display()).orElse("")
          + superBound.map(bound -> " super " + bound.display()).orElse("");
    }
  }

  /** A type variable, which nothing can be stored as. */
  record Variable(String name) implements JavaType {
    @Override
    public String display() {
      return name;
    }
  }

  /** The type of a primitive, an array or a top-level class. */
  static JavaType of(Class<?> type) {
    if (type.isPrimitive()) {
      return new Primitive(type);
    }
    return type.isArray()
        ? new Array(of(type.getComponentType()))
        : new Declared(type.getPackageName(), List.of(type.getSimpleName()), List.of());
  }

  /** The box of a primitive, and any other type as it is. */
  default JavaType boxed() {
    return this instanceof Primitive(Class<?> type)
        ? of(MethodType.methodType(type).wrap().returnType())
        : this;
  }
}
