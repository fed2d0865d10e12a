package io.shardsmith.tests.random;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A method's parameter.
 *
 * @param values its argument in each of the {@link #CALLS}; each is a list if {@code isList}
 */
record Parameter(String name, Type type, boolean isList, List<Object> values) {
  /** How often each method is called on each layout. */
  static final int CALLS = 3;

  String declaration() {
    if (isList) {
      return "java.util.List<" + type.javaName() + "> " + name;
    }
    boolean nullable = values.stream().anyMatch(Objects::isNull);
    return (nullable ? type.nullableName() : type.javaName()) + " " + name;
  }

  /** The argument of one call as SQL, for the unsharded database. */
  String literal(int call, Vendor vendor) {
    if (!(values.get(call) instanceof List<?> items)) {
      return vendor.literal(values.get(call));
    }
    return items.isEmpty()
        ? "select " + vendor.literal(type.domain().getFirst()) + " from r1 where 1 = 0"
        : items.stream().map(vendor::literal).collect(Collectors.joining(", "));
  }
}
