package io.shardsmith.processor.check.resolve;

import io.shardsmith.processor.model.SqlType;
import java.util.List;
import java.util.Optional;

/** How the stored types relate to each other, and to the names that SQL has for them. */
public final class Types {
  private static final List<SqlType> WIDENING =
      List.of(
          SqlType.SMALLINT,
          SqlType.INTEGER,
          SqlType.BIGINT,
          SqlType.DECIMAL,
          SqlType.REAL,
          SqlType.DOUBLE);

  private Types() {}

  /** Whether the databases compare values of the two types without rounding or converting them. */
  public static boolean compareExactly(SqlType a, SqlType b) {
    return a == b || (isExactNumber(a) && isExactNumber(b));
  }

  /** Whether it makes sense to compare the two types, or to store one as the other. */
  static boolean areCompatible(SqlType a, SqlType b) {
    return a == b
        || (a.isNumeric() && b.isNumeric())
        || (isDated(a) && isDated(b))
        || (isText(a) && isText(b));
  }

  /** The type that holds the values of both. */
  static Optional<SqlType> common(Optional<SqlType> a, Optional<SqlType> b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.isEmpty() || b.isEmpty() || !a.get().isNumeric() || !b.get().isNumeric()) {
      return Optional.empty();
    }
    SqlType wider = WIDENING.get(Math.max(WIDENING.indexOf(a.get()), WIDENING.indexOf(b.get())));
    return Optional.of(wider.isFloatingPoint() ? SqlType.DOUBLE : wider);
  }

  /** The type that a cast gives. */
  static Optional<SqlType> named(String name) {
    return Optional.ofNullable(
        switch (name.replaceAll(" \\([^)]*\\)", "")) {
          case "boolean", "bool" -> SqlType.BOOLEAN;
          case "smallint", "int2" -> SqlType.SMALLINT;
          case "integer", "int", "int4" -> SqlType.INTEGER;
          case "bigint", "int8", "signed", "signed integer" -> SqlType.BIGINT;
          case "real", "float4" -> SqlType.REAL;
          case "double", "double precision", "float8" -> SqlType.DOUBLE;
          case "decimal", "numeric" -> SqlType.DECIMAL;
          case "text", "varchar", "char", "character", "character varying" -> SqlType.TEXT;
          case "json", "jsonb" -> SqlType.JSON;
          case "bytea", "varbinary" -> SqlType.BINARY;
          case "uuid" -> SqlType.UUID;
          case "date" -> SqlType.DATE;
          case "time" -> SqlType.TIME;
          case "timestamp", "timestamp without time zone" -> SqlType.TIMESTAMP;
          case "timestamptz", "timestamp with time zone" -> SqlType.INSTANT;
          default -> null;
        });
  }

  private static boolean isExactNumber(SqlType type) {
    return type.isIntegral() || type == SqlType.DECIMAL;
  }

  private static boolean isDated(SqlType type) {
    return type.isTemporal() && type != SqlType.TIME;
  }

  private static boolean isText(SqlType type) {
    return type == SqlType.TEXT || type == SqlType.JSON;
  }
}
