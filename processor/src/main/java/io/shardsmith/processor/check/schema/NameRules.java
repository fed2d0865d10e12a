package io.shardsmith.processor.check.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.Table;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Which names all three databases accept, and how names are derived. */
public final class NameRules {
  /** PostgreSQL's limit; it would silently cut a longer name. */
  private static final int MAX_BYTES = 63;

  /** Leaves room for the tables and columns that are named after an index. */
  private static final int MAX_INDEX_BYTES = 46;

  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");
  private static final Map<Dialect, Set<String>> SYSTEM_COLUMNS =
      Map.of(
          Dialect.POSTGRESQL, Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"),
          Dialect.MARIADB, Set.of("db_row_id", "db_trx_id", "db_roll_ptr", "fts_doc_id"),
          Dialect.H2, Set.of("_rowid_"));

  private NameRules() {}

  public static Optional<Finding> table(String name) {
    return relation("table", name, MAX_BYTES);
  }

  public static Optional<Finding> index(String name) {
    return name.equals("primary")
        ? Optional.of(EntityFindings.reservedName("index", name, Dialect.MARIADB.productName()))
        : relation("index", name, MAX_INDEX_BYTES);
  }

  public static Optional<Finding> column(String name) {
    for (Dialect dialect : Dialect.values()) {
      if (SYSTEM_COLUMNS.getOrDefault(dialect, Set.of()).contains(name)) {
        return Optional.of(EntityFindings.reservedName("column", name, dialect.productName()));
      }
    }
    return common("column", name, MAX_BYTES);
  }

  /** A name for an index or constraint, which is cut and given a hash if it is too long. */
  public static String derived(String name) {
    if (bytes(name) <= MAX_INDEX_BYTES) {
      return name;
    }
    String hash = "_" + hash(name);
    String start = name.substring(0, Math.min(name.length(), MAX_INDEX_BYTES));
    while (bytes(start + hash) > MAX_INDEX_BYTES) {
      start = start.substring(0, start.length() - 1);
    }
    return start + hash;
  }

  /** Eight characters that depend only on the text. Names in users' databases contain them. */
  public static String hash(String text) {
    return HexFormat.of().toHexDigits(text.hashCode());
  }

  private static Optional<Finding> relation(String kind, String name, int maxBytes) {
    return name.startsWith("pg_") || name.endsWith("_pkey")
        ? Optional.of(EntityFindings.reservedName(kind, name, Dialect.POSTGRESQL.productName()))
        : common(kind, name, maxBytes);
  }

  private static Optional<Finding> common(String kind, String name, int maxBytes) {
    // MariaDB allows no character outside the Basic Multilingual Plane in a name.
    if (!NAME.matcher(name).matches() || name.codePoints().count() != name.length()) {
      return Optional.of(EntityFindings.malformedName(kind, name));
    }
    if (name.startsWith(Table.RESERVED_PREFIX)) {
      return Optional.of(EntityFindings.reservedName(kind, name, "Shardsmith"));
    }
    return bytes(name) > maxBytes
        ? Optional.of(EntityFindings.longName(kind, name, maxBytes))
        : Optional.empty();
  }

  static boolean fits(String column) {
    return bytes(column) <= MAX_BYTES;
  }

  private static int bytes(String name) {
    return name.getBytes(UTF_8).length;
  }
}
