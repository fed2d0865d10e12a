package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.Sql;
import io.shardsmith.runtime.spi.query.SqlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows in memory, which write themselves as a table with the columns {@code _c1} and on. An empty
 * union with the query that they came from gives each column its own type and collation again.
 *
 * @param origin the query that they came from, which has {@code originWidth} columns
 * @param columns each of their {@code width} columns, from 1, in terms of its own
 * @param types may be empty if there are no rows
 */
record Gathered(
    Fragment origin,
    int originWidth,
    int width,
    IntFunction<String> columns,
    List<ColumnType> types,
    List<@Nullable Object[]> rows)
    implements Fragment {

  /** Every column of a statement. */
  static Gathered of(
      Call call, Sql sql, int width, List<ColumnType> types, List<@Nullable Object[]> rows) {
    return new Gathered(call.sample(sql), width, width, Names::column, types, rows);
  }

  static List<@Nullable Object> column(List<@Nullable Object[]> rows, int index) {
    var values = new ArrayList<@Nullable Object>(rows.size());
    rows.forEach(row -> values.add(row[index]));
    return values;
  }

  @Override
  public void writeTo(SqlWriter out) {
    MergeDialect dialect = MergeDialect.of(out.dialect());
    String renamed = Names.each(width, c -> columns.apply(c) + " as " + Names.column(c));
    out.text("(select * from (");
    dialect.writeSelect(out, renamed, origin, Names.columns(originWidth));
    out.text(" limit 0) _sample");
    if (rows.isEmpty()) {
      dialect.writeNoRows(out, width);
    } else {
      dialect.writeRows(out.text(" union all "), types, rows);
    }
    out.text(")");
  }
}
