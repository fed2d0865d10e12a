package io.shardsmith.processor.write.ddl;

import io.shardsmith.processor.model.Column;
import io.shardsmith.processor.model.Dialect;
import io.shardsmith.processor.model.LocalIndex;
import io.shardsmith.processor.model.MariaDbSizes;
import io.shardsmith.processor.model.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Fits a table into MariaDB's rows. Its {@code varchar}s and {@code varbinary}s together may take
 * only so many bytes, so the longest become long objects, with a check on their length.
 */
final class MariaDbLayout {
  /** A little under the limits of 65,535 bytes for a row, and 8,126 for its part in a page. */
  private static final int MAX_ROW_BYTES = 63_000;

  private static final int MAX_PAGE_BYTES = 7_800;

  /** InnoDB can move a column that is longer than this out of the page, and leaves a pointer. */
  private static final int MAX_ALWAYS_IN_PAGE = 255;

  private static final int POINTER_BYTES = 24;

  private final Set<Column> longObjects = new HashSet<>();

  MariaDbLayout(Table table) {
    Set<Column> keys = new HashSet<>(table.primaryKey());
    table.globalIndexes().forEach(index -> keys.addAll(index.term()));
    table.foreignKeys().forEach(key -> keys.addAll(key.columns()));
    List<Column> longestFirst =
        table.columns().stream()
            .filter(column -> column.length() > 0 && !keys.contains(column))
            .filter(column -> !column.vendorTypes().containsKey(Dialect.MARIADB))
            .sorted(Comparator.comparingInt(MariaDbSizes::of).reversed())
            .toList();
    for (Column column : longestFirst) {
      if (total(table, this::bytesInRow) > MAX_ROW_BYTES
          || (total(table, this::bytesInPage) > MAX_PAGE_BYTES
              && bytesInPage(column) > POINTER_BYTES)) {
        longObjects.add(column);
      }
    }
  }

  String typeOf(Column column) {
    if (!longObjects.contains(column)) {
      return ColumnTypes.of(column, Dialect.MARIADB);
    }
    return ColumnTypes.unbounded(column.type(), Dialect.MARIADB)
        + ColumnTypes.collation(column, Dialect.MARIADB);
  }

  /** The condition that keeps the length of a column whose type no longer does. */
  Optional<String> lengthCheck(Column column) {
    return longObjects.contains(column)
        ? Optional.of(
            "char_length(" + Dialect.MARIADB.quote(column.name()) + ") <= " + column.length())
        : Optional.empty();
  }

  /**
   * The columns that an index cannot hold whole, each with the bytes that it may have: an equal
   * share of what the others leave.
   */
  Map<Column, Integer> tooLongFor(LocalIndex index) {
    List<Column> columns = new ArrayList<>(index.columns());
    columns.sort(Comparator.comparingInt(this::bytesInIndex));
    Map<Column, Integer> shares = new HashMap<>();
    int left = MariaDbSizes.MAX_KEY_BYTES - (index.where().isPresent() ? 1 : 0);
    for (int i = 0; i < columns.size(); i++) {
      int share = left / (columns.size() - i);
      int bytes = bytesInIndex(columns.get(i));
      if (bytes > share) {
        shares.put(columns.get(i), Math.min(share, MariaDbSizes.of(columns.get(i))));
      }
      left -= Math.min(bytes, share);
    }
    return shares;
  }

  /** A vendor's type is of unknown size, and is indexed as it is. */
  private int bytesInIndex(Column column) {
    if (column.vendorTypes().containsKey(Dialect.MARIADB)) {
      return 0;
    }
    return isLongObject(column) ? Integer.MAX_VALUE : MariaDbSizes.of(column);
  }

  private int bytesInRow(Column column) {
    return isLongObject(column) ? POINTER_BYTES : MariaDbSizes.of(column);
  }

  private int bytesInPage(Column column) {
    return bytesInRow(column) > MAX_ALWAYS_IN_PAGE ? POINTER_BYTES : bytesInRow(column) + 1;
  }

  private boolean isLongObject(Column column) {
    return longObjects.contains(column) || MariaDbSizes.isUnbounded(column);
  }

  private static int total(Table table, ToIntFunction<Column> bytes) {
    return table.columns().stream().mapToInt(bytes).sum();
  }
}
