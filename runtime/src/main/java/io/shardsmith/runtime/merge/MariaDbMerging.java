package io.shardsmith.runtime.merge;

import static io.shardsmith.runtime.merge.ColumnType.exact;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MariaDB has no arrays, so it takes rows as a list of values. */
enum MariaDbMerging implements MergeDialect {
  INSTANCE;

  /** The default of max_sort_length: a sort ignores the bytes after these. */
  private static final int SORTED_BYTES = 1024;

  /** Up to this many bytes of rows are sent without asking whether they fit. */
  private static final int SMALL_STATEMENT = 1 << 19;

  /** Quotes, commas and parentheses, for each value. */
  private static final int LITERAL_SYNTAX = 4;

  /** A quotient is cut off, not rounded, after a multiple of this many digits. */
  private static final int DIGITS_PER_LIMB = 9;

  @Override
  public ColumnType typeOf(ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column);
    int scale = result.getScale(column);
    if (name.equals("BIGINT UNSIGNED")) {
      return exact("", SqlType.DECIMAL, 0);
    }
    // An empty name is for values whose literals need no cast.
    return switch (name.replace(" UNSIGNED", "")) {
      case "BOOLEAN", "TINYINT", "SMALLINT", "MEDIUMINT", "INTEGER", "BIGINT", "YEAR" -> bigint();
      case "DECIMAL" -> exact("", SqlType.DECIMAL, scale);
      case "DOUBLE" -> exact("double", SqlType.DOUBLE, 0);
      case "DATE" -> exact("date", SqlType.DATE, 0);
      case "DATETIME", "TIMESTAMP" -> exact(withFraction("datetime", scale), SqlType.TIMESTAMP, 0);
      // A time can be negative, or longer than a day.
      case "TIME" -> ColumnType.opaque(withFraction("time", scale), SqlType.TEXT);
      case "BINARY", "VARBINARY" ->
          result.getPrecision(column) <= SORTED_BYTES
              ? exact("", SqlType.BINARY, 0)
              : ColumnType.opaque("", SqlType.BINARY);
      case "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB" -> ColumnType.opaque("", SqlType.BINARY);
      // The server sends six digits of a float.
      case "FLOAT", "BIT", "GEOMETRY" -> throw ColumnType.cannotCarry(name);
      default -> ColumnType.text("");
    };
  }

  private static String withFraction(String type, int scale) {
    return type + "(" + Math.min(scale, 6) + ")";
  }

  @Override
  public ColumnType bigint() {
    return exact("", SqlType.BIGINT, 0);
  }

  @Override
  public NullOrder nullOrder(ResultSet result) {
    return NullOrder.LOW;
  }

  @Override
  public void writeSelect(SqlWriter out, String columns, Fragment query, String all) {
    out.text("with _query(" + all + ") as (");
    query.writeTo(out);
    out.text(") select " + columns + " from _query");
  }

  @Override
  public void writeRows(SqlWriter out, List<ColumnType> types, List<@Nullable Object[]> rows) {
    String placeholders = "(" + Names.each(types.size(), c -> placeholder(types.get(c - 1))) + ")";
    String separator = "values ";
    for (@Nullable Object[] row : rows) {
      out.text(separator).text(placeholders);
      for (int i = 0; i < row.length; i++) {
        out.argument(types.get(i).carried(), row[i]);
      }
      separator = ", ";
    }
  }

  /** The server would close the connection, which looks like a node that is down. */
  @Override
  public void requireRoom(Call call, List<Gathered> tables) {
    long bytes = tables.stream().mapToLong(MariaDbMerging::bytesOf).sum();
    if (bytes > SMALL_STATEMENT) {
      Fragment setting = out -> out.text("select @@max_allowed_packet");
      if (bytes > call.onAnyNode(setting, rows -> rows.next() ? rows.getLong(1) : 0)) {
        throw new LimitExceededException("max_allowed_packet", bytes);
      }
    }
  }

  /** About how long the list of values is. */
  private static long bytesOf(Gathered table) {
    long bytes = 0;
    for (int i = 0; i < table.types().size(); i++) {
      int syntax = placeholder(table.types().get(i)).length() + LITERAL_SYNTAX;
      for (@Nullable Object[] row : table.rows()) {
        Object value = row[i];
        bytes +=
            syntax
                + (value instanceof byte[] raw
                    ? raw.length + "_binary ".length()
                    : String.valueOf(value).getBytes(UTF_8).length);
      }
    }
    return bytes;
  }

  private static String placeholder(ColumnType type) {
    return type.name().isEmpty() ? "?" : "cast(? as " + type.name() + ")";
  }

  @Override
  public boolean seeksByRow() {
    return false;
  }

  @Override
  public boolean placesNulls() {
    return false;
  }

  @Override
  public boolean sortsByPrefix() {
    return true;
  }

  @Override
  public String count(String column) {
    return "cast(coalesce(sum(" + column + "), 0) as signed)";
  }

  @Override
  public String sum(String column, ColumnType type) {
    return "sum(" + column + ")";
  }

  @Override
  public BigDecimal average(BigDecimal sum, BigDecimal count, ColumnType type) {
    int computed = Math.ceilDiv(type.scale(), DIGITS_PER_LIMB) * DIGITS_PER_LIMB;
    return sum.divide(count, computed, RoundingMode.DOWN)
        .setScale(type.scale(), RoundingMode.HALF_UP);
  }
}
