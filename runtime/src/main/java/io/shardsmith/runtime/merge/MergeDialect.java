package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.SqlWriter;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What merging needs to know of one kind of database. */
sealed interface MergeDialect permits PostgresMerging, MariaDbMerging, H2Merging {
  static MergeDialect of(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL -> PostgresMerging.INSTANCE;
      case MARIADB -> MariaDbMerging.INSTANCE;
      case H2 -> H2Merging.INSTANCE;
    };
  }

  ColumnType typeOf(ResultSetMetaData result, int column) throws SQLException;

  /** The type of a value that Shardsmith adds to rows itself. */
  default ColumnType bigint() {
    return ColumnType.exact("bigint", SqlType.BIGINT, 0);
  }

  /** The null order of the database that gave this result. */
  NullOrder nullOrder(ResultSet result) throws SQLException;

  /**
   * Writes a select of {@code columns} from {@code query}, whose columns are called {@code all}.
   */
  default void writeSelect(SqlWriter out, String columns, Fragment query, String all) {
    out.text("select " + columns + " from (");
    query.writeTo(out);
    out.text(") _query(" + all + ")");
  }

  /** Writes a query of at least one row, which a union gives the type and collation it lacks. */
  void writeRows(SqlWriter out, List<ColumnType> types, List<@Nullable Object[]> rows);

  /** Writes what gives a sample without rows the types that a union with rows would have. */
  default void writeNoRows(SqlWriter out, int width) {}

  /** Refuses gathered rows that are too large to be sent in one statement. */
  default void requireRoom(Call call, List<Gathered> tables) {}

  /** Writes a carried value where it is compared with an expression of its own type. */
  default void writeComparand(SqlWriter out, SqlType carried, Object value) {
    out.bind(carried, value);
  }

  /** Whether an index can serve {@code (a, b) > (?, ?)}. */
  boolean seeksByRow();

  /** Whether an ORDER BY can say where nulls go. */
  default boolean placesNulls() {
    return true;
  }

  /** Whether a sort looks only at the start of a long value, though a comparison sees all of it. */
  default boolean sortsByPrefix() {
    return false;
  }

  /** The sum of partial counts, with the type of a count. */
  default String count(String column) {
    return "cast(coalesce(sum(" + column + "), 0) as bigint)";
  }

  /** The sum of partial sums, with their type. */
  default String sum(String column, ColumnType type) {
    return "cast(sum(" + column + ") as " + type.name() + ")";
  }

  /** The average of partial sums and counts, as the database's own would be typed and rounded. */
  default String average(String sum, String count, ColumnType type) {
    return "sum(" + sum + ") / sum(" + count + ")";
  }

  /** The same average of decimals, in Java. */
  BigDecimal average(BigDecimal sum, BigDecimal count, ColumnType type);
}
