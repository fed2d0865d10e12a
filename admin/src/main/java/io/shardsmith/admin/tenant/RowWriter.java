package io.shardsmith.admin.tenant;

import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one table after another. */
interface RowWriter extends Closeable {
  void startTable(String table, List<String> columns) throws IOException;

  void write(List<@Nullable Object> row) throws IOException;

  /** A value's text, which is the same from every database. */
  static String textOf(Object value) {
    return switch (value) {
      case BigDecimal decimal -> decimal.toPlainString();
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      // Their own text leaves out seconds that are zero, which many readers refuse.
      case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
      case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      default -> value.toString();
    };
  }

  /** Whether its text is a literal in JSON, and a number or a truth value in a spreadsheet. */
  static boolean isLiteral(Object value) {
    return switch (value) {
      case Double _, Float _ -> Double.isFinite(((Number) value).doubleValue());
      default -> value instanceof Number || value instanceof Boolean;
    };
  }
}
