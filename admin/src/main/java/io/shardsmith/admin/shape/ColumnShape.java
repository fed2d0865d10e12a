package io.shardsmith.admin.shape;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A column of a live table.
 *
 * @param quoted its name for SQL
 * @param type null if only its own database knows {@code typeName}
 * @param size the most characters, bytes or digits; 0 for no bound
 */
public record ColumnShape(
    String name,
    String quoted,
    @Nullable SqlType type,
    String typeName,
    int size,
    int scale,
    boolean nullable,
    boolean autoIncrement) {

  /** Its value, as text where the class of its type could not hold every one. */
  public @Nullable Object read(Row row, int position) throws SQLException {
    if (type == null || type == SqlType.TIME) {
      return row.get(position, SqlType.TEXT);
    }
    return row.get(position, typeName.startsWith("bigint unsigned") ? SqlType.DECIMAL : type);
  }

  static @Nullable SqlType typeOf(Dialect dialect, String typeName) {
    boolean mariaDb = dialect == Dialect.MARIADB;
    return switch (typeName.replace(" zerofill", "")) {
      case "bool", "boolean" -> SqlType.BOOLEAN;
      case "int2", "smallserial", "smallint", "tinyint", "tinyint unsigned" -> SqlType.SMALLINT;
      case "int4",
          "serial",
          "int",
          "integer",
          "mediumint",
          "mediumint unsigned",
          "smallint unsigned" ->
          SqlType.INTEGER;
      case "int8", "bigserial", "bigint", "int unsigned", "bigint unsigned" -> SqlType.BIGINT;
      case "float4", "real", "float" -> SqlType.REAL;
      case "float8", "double", "double precision" -> SqlType.DOUBLE;
      case "numeric", "decimal", "decimal unsigned", "decfloat" -> SqlType.DECIMAL;
      case "varchar",
          "bpchar",
          "char",
          "character",
          "character varying",
          "varchar_ignorecase",
          "character large object",
          "tinytext",
          "text",
          "mediumtext",
          "longtext" ->
          SqlType.TEXT;
      case "json", "jsonb" -> SqlType.JSON;
      case "bytea",
          "binary",
          "varbinary",
          "binary varying",
          "binary large object",
          "tinyblob",
          "blob",
          "mediumblob",
          "longblob" ->
          SqlType.BINARY;
      // MariaDB's own uuid travels as text.
      case "uuid" -> mariaDb ? SqlType.TEXT : SqlType.UUID;
      case "date" -> SqlType.DATE;
      case "time" -> SqlType.TIME;
      case "datetime" -> SqlType.TIMESTAMP;
      case "timestamp" -> mariaDb ? SqlType.INSTANT : SqlType.TIMESTAMP;
      case "timestamptz", "timestamp with time zone" -> SqlType.INSTANT;
      default -> null;
    };
  }
}
