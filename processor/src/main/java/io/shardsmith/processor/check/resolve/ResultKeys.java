package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.sql.Expr;
import java.util.List;
import java.util.Optional;

/** Binds the names and positions that stand for result columns. */
record ResultKeys(Resolver resolver, List<Output> outputs) {
  private static final int MAX_POSITION_DIGITS = 5;

  /** A key of a set operation's order, which can see nothing else. */
  void requireResultColumn(Expr key) {
    if (!bindPosition(key) && !bindName(key)) {
      throw resolver.errors.notAResultColumn(key, outputs.size());
    }
  }

  /** A key of an order or of {@code distinct on}, where a result column's name wins. */
  void orderKey(Expr key, Scope scope) {
    if (!bindPosition(key) && !bindName(key)) {
      resolver.expressions.resolve(key, scope);
    }
  }

  void groupKey(Expr key, Scope scope) {
    if (!bindPosition(key)) {
      resolver.expressions.resolve(key, scope);
    }
  }

  /** Marks the bare column names that a different result column also has. */
  void markContested(List<Expr.ColumnRef> columns) {
    for (Expr.ColumnRef column : columns) {
      Optional<Attribute> attribute = resolver.result.attribute(column);
      if (attribute.isPresent()
          && named(column).stream().anyMatch(output -> !output.attribute().equals(attribute))) {
        resolver.result.contested.add(column);
      }
    }
  }

  private boolean bindPosition(Expr key) {
    if (!(key instanceof Expr.Literal(Expr.Literal.Kind kind, String digits, _))
        || kind != Expr.Literal.Kind.NUMBER) {
      return false;
    }
    boolean valid =
        digits.length() <= MAX_POSITION_DIGITS && digits.chars().allMatch(Character::isDigit);
    int position = valid ? Integer.parseInt(digits) : 0;
    if (position < 1 || position > outputs.size()) {
      throw resolver.errors.notAResultColumn(key, outputs.size());
    }
    return bind(key, outputs.get(position - 1));
  }

  private boolean bindName(Expr key) {
    if (!(key instanceof Expr.ColumnRef column) || named(column).isEmpty()) {
      return false;
    }
    List<Output> found = named(column);
    Output first = found.getFirst();
    if (found.size() > 1
        && (first.attribute().isEmpty()
            || found.stream().anyMatch(other -> !other.attribute().equals(first.attribute())))) {
      throw resolver.errors.ambiguousColumn(column.name(), List.of("several result columns"));
    }
    return bind(key, first);
  }

  private List<Output> named(Expr.ColumnRef column) {
    Optional<String> name = Optional.of(column.name().name());
    return column.qualifier().isPresent()
        ? List.of()
        : outputs.stream().filter(output -> output.name().equals(name)).toList();
  }

  private boolean bind(Expr key, Output output) {
    resolver.result.aliased.put(key, output);
    resolver.result.typings.put(key, output.typing());
    return true;
  }
}
