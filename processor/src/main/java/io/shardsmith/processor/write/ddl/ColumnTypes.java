package io.shardsmith.processor.write.ddl;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.SqlType;
import java.util.Optional;
import java.util.UUID;

/** What each dialect calls a column's type. */
final class ColumnTypes {
  private ColumnTypes() {}

  /** The type in a {@code create table}, with its bounds and collation. */
  static String of(Column column, Dialect dialect) {
    String vendorType = column.vendorTypes().get(dialect);
    if (vendorType != null) {
      return vendorType;
    }
    return bounded(column, dialect).orElseGet(() -> unbounded(column.type(), dialect))
        + collation(column, dialect);
  }

  /** The type that holds every value, so that a cast to it never cuts or rounds. */
  static String unbounded(SqlType type, Dialect dialect) {
    return switch (type) {
      case BOOLEAN -> "boolean";
      case SMALLINT -> "smallint";
      case INTEGER -> "integer";
      case BIGINT -> "bigint";
      // MariaDB sends a float with six digits, which do not read back as the same value.
      case REAL -> choose(dialect, "real", "double", "real");
      case DOUBLE -> choose(dialect, "double precision", "double", "double precision");
      // A bare decimal has no fraction on MariaDB and H2.
      case DECIMAL -> choose(dialect, "numeric", "decimal(65, 30)", "decfloat");
      case TEXT -> choose(dialect, "text", "longtext", "varchar");
      case JSON -> choose(dialect, "jsonb", "json", "varchar");
      case BINARY -> choose(dialect, "bytea", "longblob", "varbinary");
      case UUID -> choose(dialect, "uuid", "binary(16)", "uuid");
      case DATE -> "date";
      case TIME -> "time(6)";
      case TIMESTAMP -> choose(dialect, "timestamp(6)", "datetime(6)", "timestamp(6)");
      case INSTANT -> dialect == Dialect.MARIADB ? "datetime(6)" : "timestamp(6) with time zone";
    };
  }

  static String collation(Column column, Dialect dialect) {
    return column.byteCompared()
        ? choose(dialect, " collate \"C\"", " collate utf8mb4_nopad_bin", "")
        : "";
  }

  private static Optional<String> bounded(Column column, Dialect dialect) {
    if (column.precision() > 0) {
      return Optional.of("decimal(" + column.precision() + ", " + column.scale() + ")");
    }
    if (column.length() == 0
        || (column.type() == SqlType.BINARY && dialect == Dialect.POSTGRESQL)) {
      return Optional.empty();
    }
    String name = column.type() == SqlType.BINARY ? "varbinary" : "varchar";
    return Optional.of(name + "(" + column.length() + ")");
  }

  private static String choose(Dialect dialect, String postgresql, String mariadb, String h2) {
    return switch (dialect) {
      case POSTGRESQL -> postgresql;
      case MARIADB -> mariadb;
      case H2 -> h2;
    };
  }
}
