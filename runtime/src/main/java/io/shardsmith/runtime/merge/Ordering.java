package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.merge.SortKey;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An ORDER BY as one kind of database carries it out on one result.
 *
 * @param carrier reads the sort values
 * @param width how many columns the result has
 */
record Ordering(List<SortKey> keys, Carrier carrier, NullOrder nulls, int width)
    implements Comparator<@Nullable Object[]> {

  static Ordering of(MergeDialect dialect, Cursor result, List<SortKey> keys) throws SQLException {
    var columns = new ArrayList<Integer>();
    keys.forEach(key -> columns.add(key.column()));
    Carrier carrier = Carrier.of(dialect, result, columns);
    int width = result.resultSet().getMetaData().getColumnCount();
    return new Ordering(keys, carrier, dialect.nullOrder(result.resultSet()), width);
  }

  /** By position, so that a volatile sort value is the one that the node returns. */
  static String clause(List<SortKey> keys) {
    return clause(keys, "");
  }

  /** By names that are the positions after a prefix. */
  static String clause(List<SortKey> keys, String prefix) {
    var clause = new StringJoiner(", ", " order by ", "").setEmptyValue("");
    for (SortKey key : keys) {
      String nulls =
          switch (key.nulls()) {
            case DEFAULT -> "";
            case FIRST -> " nulls first";
            case LAST -> " nulls last";
          };
      clause.add(prefix + key.column() + (key.descending() ? " desc" : "") + nulls);
    }
    return clause.toString();
  }

  /** The keys whose values only a database can compare, by their index. */
  List<Integer> ranked() {
    var ranked = new ArrayList<Integer>();
    for (int i = 0; i < keys.size(); i++) {
      if (!carrier.types().get(i).comparesInJava(keys.get(i).bytewise())) {
        ranked.add(i);
      }
    }
    return ranked;
  }

  /** Compares sort values, in which ranks stand for those that only a database can compare. */
  @Override
  public int compare(@Nullable Object[] left, @Nullable Object[] right) {
    for (int i = 0; i < left.length; i++) {
      int order = nulls.compare(keys.get(i), left[i], right[i]);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
