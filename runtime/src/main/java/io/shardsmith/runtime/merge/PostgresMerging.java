package io.shardsmith.runtime.merge;

import static io.shardsmith.runtime.merge.ColumnType.exact;

import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL reads back the text of any value, and takes rows as one array for each column. */
enum PostgresMerging implements MergeDialect {
  INSTANCE;

  private static final int QUOTIENT_DIGITS = 16;
  private static final int MAX_QUOTIENT_SCALE = 1000;
  private static final int DIGITS_PER_LIMB = 4;

  @Override
  public ColumnType typeOf(ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column);
    return switch (name) {
      case "bool" -> exact("bool", SqlType.BOOLEAN, 0);
      case "int2", "smallserial" -> exact("int2", SqlType.SMALLINT, 0);
      case "int4", "serial" -> exact("int4", SqlType.INTEGER, 0);
      case "int8", "bigserial" -> exact("int8", SqlType.BIGINT, 0);
      case "float4" -> exact(name, SqlType.REAL, 0);
      case "float8" -> exact(name, SqlType.DOUBLE, 0);
      case "numeric" -> exact(name, SqlType.DECIMAL, 0);
      case "bytea" -> exact(name, SqlType.BINARY, 0);
      case "uuid" -> exact(name, SqlType.UUID, 0);
      case "date" -> exact(name, SqlType.DATE, 0);
      case "time" -> exact(name, SqlType.TIME, 0);
      case "timestamp" -> exact(name, SqlType.TIMESTAMP, 0);
      case "timestamptz" -> exact(name, SqlType.INSTANT, 0);
      case "text", "varchar" -> ColumnType.text(name);
      default -> ColumnType.opaque(quoted(name), SqlType.TEXT);
    };
  }

  /** The driver quotes only the name of a type that is off the search path. */
  private static String quoted(String name) {
    return name.startsWith("\"") ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  public NullOrder nullOrder(ResultSet result) {
    return NullOrder.HIGH;
  }

  /** A union drops a type's length, and both branches of a recursion must agree on that. */
  @Override
  public void writeNoRows(SqlWriter out, int width) {
    out.text(" union all select " + Names.each(width, _ -> "null") + " where false");
  }

  @Override
  public void writeRows(SqlWriter out, List<ColumnType> types, List<@Nullable Object[]> rows) {
    int width = types.size();
    String casts = Names.each(width, c -> Names.column(c) + "::" + types.get(c - 1).name());
    out.text("select " + casts + " from unnest(" + Names.each(width, _ -> "?") + ")");
    out.text(" _rows(" + Names.columns(width) + ")");
    for (int i = 0; i < width; i++) {
      out.array(types.get(i).carried(), Gathered.column(rows, i));
    }
  }

  @Override
  public void writeComparand(SqlWriter out, SqlType carried, Object value) {
    if (value instanceof String text) {
      out.text("?").inferred(text);
    } else {
      out.bind(carried, value);
    }
  }

  @Override
  public boolean seeksByRow() {
    return true;
  }

  /** A quotient gets about 16 significant digits, as estimated from base-10,000 leading digits. */
  @Override
  public BigDecimal average(BigDecimal sum, BigDecimal count, ColumnType type) {
    int weight = weight(sum) - weight(count);
    if (leadingLimb(sum) <= leadingLimb(count)) {
      weight--;
    }
    int scale = Math.max(QUOTIENT_DIGITS - weight * DIGITS_PER_LIMB, sum.scale());
    return sum.divide(count, Math.clamp(scale, 0, MAX_QUOTIENT_SCALE), RoundingMode.HALF_UP);
  }

  private static int weight(BigDecimal value) {
    return value.signum() == 0
        ? 0
        : Math.floorDiv(value.precision() - value.scale() - 1, DIGITS_PER_LIMB);
  }

  private static int leadingLimb(BigDecimal value) {
    return value.abs().movePointLeft(weight(value) * DIGITS_PER_LIMB).intValue();
  }
}
