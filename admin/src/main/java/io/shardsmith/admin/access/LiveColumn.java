package io.shardsmith.admin.access;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.spi.schema.Table;
import io.shardsmith.runtime.vendor.Vendor;
import java.util.List;
import java.util.Set;

/**
 * A column as the database lists it, whether or not a model knows it. Its values travel between
 * nodes in the database's own text or bytes, so no type needs a Java class.
 *
 * @param expression reads it in that form
 */
public record LiveColumn(String name, String expression, SqlType form) {
  private static final Set<String> H2_BINARY =
      Set.of("binary", "binary varying", "binary large object", "json", "java_object");

  /** All but the token and generated columns. */
  static List<LiveColumn> of(Session session, Table table) {
    Vendor vendor = session.vendor();
    return session.list(
        BoundSql.system(
            "select column_name, lower(data_type) from information_schema.columns"
                + " where table_schema = "
                + vendor.currentSchema()
                + " and lower(table_name) = ? and lower(column_name) <> ?"
                + " and is_generated = 'NEVER' order by ordinal_position",
            table.name(),
            Table.TOKEN_COLUMN),
        row -> of(vendor.dialect(), row.getString(1), row.getString(2)));
  }

  /** Its name for SQL, in exactly the case that the database gave. */
  public String quoted(Dialect dialect) {
    return quote(dialect, name);
  }

  /** A hash of its value, so that comparing rows takes the same memory however wide they are. */
  public String digest(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL -> "sha256(convert_to(" + expression + ", 'UTF8'))";
      case MARIADB -> "unhex(sha2(" + expression + ", 256))";
      case H2 -> "hash('SHA-256', " + expression + ")";
    };
  }

  public static LiveColumn of(Dialect dialect, String name, String type) {
    String quoted = quote(dialect, name);
    return switch (dialect) {
      case POSTGRESQL -> new LiveColumn(name, "cast(" + quoted + " as text)", SqlType.TEXT);
      case MARIADB -> {
        // The text of a float has only six digits.
        String exact = type.equals("float") ? "cast(" + quoted + " as double)" : quoted;
        yield new LiveColumn(name, "cast(" + exact + " as binary)", SqlType.BINARY);
      }
      case H2 ->
          H2_BINARY.contains(type)
              ? new LiveColumn(name, "cast(" + quoted + " as varbinary)", SqlType.BINARY)
              : new LiveColumn(name, "cast(" + quoted + " as varchar)", SqlType.TEXT);
    };
  }

  public static String quote(Dialect dialect, String name) {
    String mark = dialect == Dialect.MARIADB ? "`" : "\"";
    return mark + name.replace(mark, mark + mark) + mark;
  }
}
