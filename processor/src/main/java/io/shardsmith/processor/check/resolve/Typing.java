package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.SqlType;
import io.shardsmith.processor.model.Table;
import java.util.Optional;

/**
 * What is known of a value.
 *
 * @param type none if it cannot be inferred, or differs between the databases
 * @param nullable false only if it is never null
 * @param exact whether the databases hold two such values equal only if their tokens would be
 * @param origin the table column that it is, unchanged
 */
public record Typing(
    Optional<SqlType> type, boolean nullable, boolean exact, Optional<Origin> origin) {

  public record Origin(Table table, Column column) {}

  static final Typing UNKNOWN = of(Optional.empty(), true);

  static Typing of(SqlType type, boolean nullable) {
    return of(Optional.of(type), nullable);
  }

  /** A computed value. Computed text has a collation that is not known. */
  static Typing of(Optional<SqlType> type, boolean nullable) {
    return new Typing(type, nullable, false, Optional.empty());
  }

  static Typing ofConstant(SqlType type, boolean nullable) {
    return new Typing(Optional.of(type), nullable, isExact(type), Optional.empty());
  }

  static Typing of(Table table, Column column) {
    boolean exact =
        column.vendorTypes().isEmpty() && (isExact(column.type()) || column.byteCompared());
    return new Typing(
        Optional.of(column.type()),
        column.nullable(),
        exact,
        Optional.of(new Origin(table, column)));
  }

  Typing orNull(boolean mayBeNull) {
    return new Typing(type, nullable || mayBeNull, exact, origin);
  }

  /** A column of a set operation, which has the values of both branches. */
  Typing or(Typing other) {
    Optional<SqlType> common = Types.common(type, other.type);
    return new Typing(
        common,
        nullable || other.nullable,
        exact && other.exact && common.isPresent(),
        origin.equals(other.origin) ? origin : Optional.empty());
  }

  /** Whether the column has a vendor's own SQL type, of which nothing is known. */
  public boolean isVendorTyped() {
    return origin.filter(o -> !o.column().vendorTypes().isEmpty()).isPresent();
  }

  private static boolean isExact(SqlType type) {
    return !type.isFloatingPoint() && type != SqlType.TEXT && type != SqlType.JSON;
  }
}
