package io.shardsmith.processor.model.query;

import io.shardsmith.processor.model.SqlType;

/**
 * Where one column of a shard key or of an index term gets its value. The value's type is the
 * column's, except that the integer types stand for each other and for a decimal.
 */
public sealed interface KeyValue {

  SqlType type();

  /** A parameter. In a condition a null matches no row. */
  record Argument(Parameter.Value parameter) implements KeyValue {
    @Override
    public SqlType type() {
      return parameter.type();
    }
  }

  /**
   * A constant of the SQL text.
   *
   * @param value a {@code Long}, {@code BigDecimal}, {@code String}, {@code Boolean}, {@code UUID}
   *     or {@code LocalDate}, as the type says
   */
  record Literal(SqlType type, Object value) implements KeyValue {}

  /** Each member of a collection in turn, or one component of it if the members are rows. */
  record Member(Parameter.Collection collection, int component) implements KeyValue {
    @Override
    public SqlType type() {
      return collection.types().get(component);
    }
  }
}
