package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.Aggregate;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Row;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts groups together in Java, and gives up as soon as it could differ from the database. */
final class JavaGroups {
  /** MariaDB's limit, which is the lowest. */
  private static final int MAX_DIGITS = 65;

  private final MergeDialect dialect;
  private final PartialGroups partial;
  private final List<Aggregate> columns;

  JavaGroups(MergeDialect dialect, PartialGroups partial) {
    this.dialect = dialect;
    this.partial = partial;
    this.columns = partial.groups().columns();
  }

  /** The result, or {@link Inexact}. */
  <T extends @Nullable Object> List<T> result(
      List<SortKey> keys, Bounds bounds, RowMapper<T> mapper) {
    for (Aggregate column : columns) {
      if (!typeOf(column).comparesInJava(column.bytewise() || isWitnessed(column))) {
        throw new Inexact();
      }
    }
    var groups = new ArrayList<@Nullable Object[]>();
    for (List<@Nullable Object[]> parts : partsByKey()) {
      groups.add(combine(parts));
    }
    groups.sort((left, right) -> compare(left, right, keys));
    var result = new ArrayList<T>();
    for (long i = bounds.offset(); i < Math.min(bounds.end(), groups.size()); i++) {
      result.add(map(groups.get((int) i), mapper));
    }
    return result;
  }

  /** Only a key that is not sorted by has a witness, since it says nothing of order. */
  private boolean isWitnessed(Aggregate key) {
    List<@Nullable Object[]> parts = partial.parts().rows();
    return key.witness() > 0
        && parts.stream().allMatch(part -> Boolean.TRUE.equals(part[key.witness() - 1]));
  }

  private ColumnType typeOf(Aggregate column) {
    return partial.typeOf(column.column() + (column.kind() == Aggregate.Kind.AVG ? 2 : 0));
  }

  private Collection<List<@Nullable Object[]>> partsByKey() {
    List<Integer> keyColumns = partial.keyColumns();
    var groups = new TreeMap<@Nullable Object[], List<@Nullable Object[]>>(Values::compareRows);
    for (@Nullable Object[] part : partial.parts().rows()) {
      @Nullable Object[] key = new Object[keyColumns.size()];
      Arrays.setAll(key, i -> part[keyColumns.get(i) - 1]);
      groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(part);
    }
    return groups.values();
  }

  private @Nullable Object[] combine(List<@Nullable Object[]> parts) {
    @Nullable Object[] group = new Object[columns.size()];
    for (int i = 0; i < group.length; i++) {
      int column = columns.get(i).column();
      group[i] =
          switch (columns.get(i).kind()) {
            case KEY -> parts.getFirst()[column - 1];
            case COUNT, SUM -> fold(parts, column, JavaGroups::add);
            case AVG -> average(parts, column);
            case MIN, BOOL_AND -> fold(parts, column, BinaryOperator.minBy(Values::compare));
            case MAX, BOOL_OR -> fold(parts, column, BinaryOperator.maxBy(Values::compare));
            case COUNT_DISTINCT, SUM_DISTINCT, AVG_DISTINCT -> throw new Inexact();
          };
    }
    return group;
  }

  /** Like an aggregate, it ignores nulls and is null if there is nothing else. */
  private static @Nullable Object fold(
      List<@Nullable Object[]> parts, int column, BinaryOperator<Object> operator) {
    Object result = null;
    for (@Nullable Object[] part : parts) {
      Object value = part[column - 1];
      if (value != null) {
        result = result == null ? value : operator.apply(result, value);
      }
    }
    return result;
  }

  /** What an overflow does is left to the database. */
  private static Object add(Object left, Object right) {
    return switch (left) {
      case Long a when right instanceof Long b && ((a ^ (a + b)) & (b ^ (a + b))) >= 0 -> a + b;
      case BigDecimal a when right instanceof BigDecimal b && a.precision() < MAX_DIGITS - 1 ->
          a.add(b);
      case Double a when right instanceof Double b && Double.isFinite(a + b) -> a + b;
      case Float a when right instanceof Float b && Float.isFinite(a + b) -> a + b;
      default -> throw new Inexact();
    };
  }

  private @Nullable Object average(List<@Nullable Object[]> parts, int column) {
    Object total = fold(parts, column, JavaGroups::add);
    if (total == null || !(fold(parts, column + 1, JavaGroups::add) instanceof Long count)) {
      return null;
    }
    ColumnType type = partial.typeOf(column + 2);
    return switch (total) {
      case Number sum when type.carried() == SqlType.DOUBLE -> sum.doubleValue() / count;
      case Number sum when type.carried() == SqlType.DECIMAL ->
          dialect.average(Values.decimal(sum), BigDecimal.valueOf(count), type);
      default -> throw new Inexact();
    };
  }

  private int compare(@Nullable Object[] left, @Nullable Object[] right, List<SortKey> keys) {
    int order = 0;
    for (int i = 0; i < keys.size() && order == 0; i++) {
      int index = keys.get(i).column() - 1;
      order = partial.nulls().compare(keys.get(i), left[index], right[index]);
    }
    return order;
  }

  private <T extends @Nullable Object> T map(@Nullable Object[] group, RowMapper<T> mapper) {
    try {
      return mapper.map(
          new Row() {
            @Override
            public @Nullable Object get(int column, SqlType type) {
              Object value = group[column - 1];
              SqlType carried = typeOf(columns.get(column - 1)).carried();
              return value == null ? null : Values.convert(value, carried, type);
            }

            // It is asked for only to word an error, and only the database knows it.
            @Override
            public String label(int column) {
              throw new Inexact();
            }
          });
    } catch (SQLException _) {
      throw new Inexact();
    }
  }
}
