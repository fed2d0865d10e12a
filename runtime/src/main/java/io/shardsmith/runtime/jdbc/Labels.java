package io.shardsmith.runtime.jdbc;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import io.shardsmith.runtime.UnexpectedResultException;
/** Finds a result's columns by label, whatever its case and its underscores. */
final class Labels {
  private static final int AMBIGUOUS = 0;

  private final Map<String, Integer> positions = new HashMap<>();

  Labels(ResultSetMetaData columns) throws SQLException {
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      positions.merge(fold(columns.getColumnLabel(column)), column, (_, _) -> AMBIGUOUS);
    }
  }

  int position(String label) {
    Integer position = positions.get(fold(label));
    if (position == null || position == AMBIGUOUS) {
      throw new UnexpectedResultException(
          "the result has " + (position == null ? "no column" : "several columns") + " named " + label);
    }
    return position;
  }

  private static String fold(String label) {
    return label.replace("_", "").toLowerCase(Locale.ROOT);
  }
}
