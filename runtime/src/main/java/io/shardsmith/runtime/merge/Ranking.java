package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has one node rank the sort values that Java cannot compare, such as text under a collation. */
final class Ranking {
  private final Call call;
  private final Sql origin;
  private final Ordering ordering;
  private final List<Integer> ranked;

  /** For the results of {@code origin}. */
  Ranking(Call call, Sql origin, Ordering ordering) {
    this.call = call;
    this.origin = origin;
    this.ordering = ordering;
    this.ranked = ordering.ranked();
  }

  boolean isNeeded() {
    return !ranked.isEmpty();
  }

  /** Gives these entries ranks, which compare only with each other. */
  void rank(List<? extends Entry<?>> entries) {
    Map<Key, Integer> positions = new HashMap<>();
    var rows = new ArrayList<@Nullable Object[]>();
    int[] positionOf = new int[entries.size()];
    for (int i = 0; i < positionOf.length; i++) {
      @Nullable Object[] row = valuesOf(entries.get(i), rows.size());
      positionOf[i] = positions.computeIfAbsent(Key.of(row), _ -> rows.size());
      if (positionOf[i] == rows.size()) {
        rows.add(row);
      }
    }
    long[][] ranks = call.onAnyNode(statement(rows), result -> read(result, rows.size()));
    for (int i = 0; i < positionOf.length; i++) {
      for (int k = 0; k < ranked.size(); k++) {
        entries.get(i).setRank(ranked.get(k), ranks[positionOf[i]][k]);
      }
    }
  }

  /** The values to rank, and then the row's position. */
  private @Nullable Object[] valuesOf(Entry<?> entry, long position) {
    @Nullable Object[] row = new Object[ranked.size() + 1];
    for (int k = 0; k < ranked.size(); k++) {
      row[k] = entry.keys()[ranked.get(k)];
    }
    row[ranked.size()] = position;
    return row;
  }

  private Fragment statement(List<@Nullable Object[]> rows) {
    int count = ranked.size();
    var types = new ArrayList<ColumnType>();
    var columns = new ArrayList<String>();
    for (int key : ranked) {
      types.add(ordering.carrier().types().get(key));
      columns.add(Names.column(ordering.keys().get(key).column()));
    }
    types.add(call.dialect().bigint());
    columns.add("0");
    var table =
        new Gathered(
            call.sample(origin), ordering.width(), count + 1, c -> columns.get(c - 1), types, rows);
    String ranks = Names.each(count, c -> "dense_rank() over (order by " + Names.column(c) + ")");
    return out -> {
      table.writeTo(out.text("select " + ranks + ", " + Names.column(count + 1) + " from "));
      out.text(" _keys");
    };
  }

  private long[][] read(Cursor result, int rows) throws SQLException {
    long[][] ranks = new long[rows][ranked.size()];
    while (result.next()) {
      long[] row = ranks[result.getInt(ranked.size() + 1)];
      for (int k = 0; k < row.length; k++) {
        row[k] = result.getLong(k + 1);
      }
    }
    return ranks;
  }

  /** Equal values need to be sent only once. */
  private record Key(List<@Nullable Object> values) {
    static Key of(@Nullable Object[] row) {
      return new Key(Arrays.asList(row).subList(0, row.length - 1));
    }
  }
}
