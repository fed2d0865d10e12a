package io.shardsmith.runtime.merge;

import static io.shardsmith.runtime.merge.ColumnType.exact;
import static io.shardsmith.runtime.merge.ColumnType.opaque;

import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * H2 takes rows as arrays. It orders text by UTF-16 or by a collation, so Java compares none of it.
 */
enum H2Merging implements MergeDialect {
  INSTANCE;

  private static final int MAX_ARRAY_LENGTH = 65_536;
  private static final int MICROSECOND_DIGITS = 6;

  @Override
  public ColumnType typeOf(ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column);
    int precision = result.getPrecision(column);
    int scale = result.getScale(column);
    return switch (name) {
      case "BOOLEAN" -> exact(name, SqlType.BOOLEAN, 0);
      case "TINYINT", "SMALLINT" -> exact(name, SqlType.SMALLINT, 0);
      case "INTEGER" -> exact(name, SqlType.INTEGER, 0);
      case "BIGINT" -> exact(name, SqlType.BIGINT, 0);
      case "REAL" -> exact(name, SqlType.REAL, 0);
      case "DOUBLE PRECISION" -> exact(name, SqlType.DOUBLE, 0);
      case "NUMERIC", "DECIMAL" ->
          exact("NUMERIC(" + precision + ", " + scale + ")", SqlType.DECIMAL, scale);
      case "BINARY", "BINARY VARYING" -> exact("VARBINARY", SqlType.BINARY, 0);
      case "UUID" -> exact(name, SqlType.UUID, 0);
      case "DATE" -> exact(name, SqlType.DATE, 0);
      case "TIME" -> temporal("TIME(" + scale + ")", SqlType.TIME, scale);
      case "TIMESTAMP" -> temporal("TIMESTAMP(" + scale + ")", SqlType.TIMESTAMP, scale);
      case "TIMESTAMP WITH TIME ZONE" ->
          temporal("TIMESTAMP(" + scale + ") WITH TIME ZONE", SqlType.INSTANT, scale);
      case "TIME WITH TIME ZONE" -> opaque("TIME(" + scale + ") WITH TIME ZONE", SqlType.TEXT);
      case "DECFLOAT" ->
          new ColumnType(decfloat(precision), SqlType.TEXT, ColumnType.Order.DATABASE, precision);
      case "CHARACTER" -> opaque("CHARACTER(" + precision + ")", SqlType.TEXT);
      case "JSON", "BINARY LARGE OBJECT" -> opaque(name, SqlType.BINARY);
      case "NULL" -> opaque("VARCHAR", SqlType.TEXT);
      case String _ when name.startsWith("INTERVAL") -> opaque(widest(name), SqlType.TEXT);
      case String _ when name.endsWith("ARRAY") || name.startsWith("ROW(") ->
          throw ColumnType.cannotCarry(name);
      default -> opaque(name, SqlType.TEXT);
    };
  }

  /** A stored value would lose digits finer than a microsecond. */
  private static ColumnType temporal(String name, SqlType carried, int scale) {
    return scale > MICROSECOND_DIGITS ? opaque(name, SqlType.TEXT) : exact(name, carried, scale);
  }

  private static String widest(String interval) {
    return interval.equals("INTERVAL SECOND")
        ? "INTERVAL SECOND(18, 9)"
        : interval.replaceFirst("INTERVAL \\w+", "$0(18)").replace("TO SECOND", "TO SECOND(9)");
  }

  private static String decfloat(int digits) {
    return "DECFLOAT(" + digits + ")";
  }

  /** That is a setting of the database. */
  @Override
  public NullOrder nullOrder(ResultSet result) throws SQLException {
    DatabaseMetaData database = result.getStatement().getConnection().getMetaData();
    boolean first = database.nullsAreSortedAtStart();
    return new NullOrder(
        first || database.nullsAreSortedLow(), first || database.nullsAreSortedHigh());
  }

  @Override
  public void writeRows(SqlWriter out, List<ColumnType> types, List<@Nullable Object[]> rows) {
    int width = types.size();
    String arrays = Names.each(width, c -> "cast(? as " + types.get(c - 1).name() + " array)");
    for (int start = 0; start < rows.size(); start += MAX_ARRAY_LENGTH) {
      var chunk = rows.subList(start, Math.min(start + MAX_ARRAY_LENGTH, rows.size()));
      out.text((start == 0 ? "" : " union all ") + "select * from unnest(" + arrays + ")");
      for (int i = 0; i < width; i++) {
        out.array(types.get(i).carried(), Gathered.column(chunk, i));
      }
    }
  }

  @Override
  public boolean seeksByRow() {
    return false;
  }

  @Override
  public String average(String sum, String count, ColumnType type) {
    String total = "sum(" + sum + ")";
    String rows = "sum(" + count + ")";
    String quotient =
        switch (type.carried()) {
          case DOUBLE -> cast(total, type.name()) + " / " + cast(rows, type.name());
          // An average rounds a tie toward zero, and a cast away from it.
          case DECIMAL ->
              "%s / %s - sign(%1$s) * 0.%s1"
                  .formatted(total, cast(rows, "NUMERIC(19)"), "0".repeat(type.scale() + 24));
          // A quotient has one more digit than its operands.
          case SqlType _ when type.name().startsWith("DECFLOAT") ->
              cast(total, decfloat(type.scale() - 1)) + " / " + cast(rows, decfloat(19));
          default -> total + " / " + rows;
        };
    return cast(quotient, type.name());
  }

  @Override
  public BigDecimal average(BigDecimal sum, BigDecimal count, ColumnType type) {
    return sum.divide(count, type.scale(), RoundingMode.HALF_DOWN);
  }

  private static String cast(String expression, String type) {
    return "cast(" + expression + " as " + type + ")";
  }
}
