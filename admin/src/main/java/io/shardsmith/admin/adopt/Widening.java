package io.shardsmith.admin.adopt;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.catalog.NodeSchema.LiveColumn;
import io.shardsmith.runtime.spi.schema.Column;
import java.util.Map;
import java.util.Optional;

/** Finds a type that fits the model's column and holds every value of the live one. */
final class Widening {
  private static final Map<String, Integer> INTEGER_BITS =
      Map.of(
          "tinyint",
          8,
          "smallint",
          16,
          "int2",
          16,
          "mediumint",
          24,
          "int",
          32,
          "int4",
          32,
          "integer",
          32);

  private Widening() {}

  /**
   * Returns none if a conversion could change a value.
   *
   * @param modelled the type that {@code createSchema} would give the column
   */
  static Optional<String> of(
      PlainSql sql, Column column, LiveColumn live, PlainTable.Details details, String modelled) {
    boolean sameKind = sql.vendor.typesHolding(column.type()).contains(live.type());
    return switch (column.type()) {
      case SMALLINT -> integer(live, 16, modelled);
      case INTEGER -> integer(live, 32, modelled);
      case BIGINT -> integer(live, 64, modelled);
      case TEXT -> sameKind ? Optional.of(text(sql, column, live, details)) : Optional.empty();
      case DECIMAL -> sameKind ? Optional.of(decimal(column, live, modelled)) : Optional.empty();
      case BINARY, TIME, TIMESTAMP, INSTANT -> Optional.of(modelled).filter(_ -> sameKind);
      default -> Optional.empty();
    };
  }

  private static Optional<String> integer(LiveColumn live, int bits, String modelled) {
    int sign = live.type().endsWith(" unsigned") ? 1 : 0;
    return Optional.ofNullable(INTEGER_BITS.get(live.type().replace(" unsigned", "")))
        .filter(own -> own + sign <= bits)
        .map(_ -> modelled);
  }

  private static String text(
      PlainSql sql, Column column, LiveColumn live, PlainTable.Details details) {
    String collation = column.bytewise() ? sql.bytewise() : details.collation();
    Integer length = live.length();
    if (length == null) {
      return "text" + collation;
    }
    // MariaDB cannot index a long object. It refuses the change if a value is too long.
    boolean longObject = live.type().endsWith("text") || live.type().endsWith("object");
    return "varchar(%d)%s"
        .formatted(
            longObject && column.length() > 0 ? column.length() : Math.max(length, column.length()),
            collation);
  }

  private static String decimal(Column column, LiveColumn live, String modelled) {
    if (column.precision() == 0) {
      return modelled;
    }
    int wholeDigits = requireNonNull(live.precision()) - requireNonNull(live.scale());
    return "decimal(%d, %d)"
        .formatted(Math.max(column.precision(), wholeDigits + column.scale()), column.scale());
  }
}
