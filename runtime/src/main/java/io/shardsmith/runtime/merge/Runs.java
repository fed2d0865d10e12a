package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sorted rows that each node returned, in memory. */
record Runs<T extends @Nullable Object>(Ordering ordering, List<List<Entry<T>>> rows) {
  /** Runs {@code sql} in the order of {@code keys}, with a LIMIT clause for each node. */
  static <T extends @Nullable Object> Runs<T> gather(
      Call call, Sql sql, List<SortKey> keys, IntFunction<Fragment> limit, RowMapper<T> mapper) {
    var ordering = new Described<>(result -> Ordering.of(call.dialect(), result, keys));
    List<List<Entry<T>>> rows =
        call.nodes()
            .gatherEach(
                sql.then(Ordering.clause(keys)).splice(call.next()),
                node -> call.with(limit.apply(node)).arguments(),
                result -> entries(call, result, ordering.by(result), mapper));
    return new Runs<>(ordering.get(), rows);
  }

  /** The one run that a result is. */
  static <T extends @Nullable Object> Runs<T> read(
      Call call, Cursor result, List<SortKey> keys, RowMapper<T> mapper) throws SQLException {
    Ordering ordering = Ordering.of(call.dialect(), result, keys);
    return new Runs<>(ordering, List.of(entries(call, result, ordering, mapper)));
  }

  private static <T extends @Nullable Object> List<Entry<T>> entries(
      Call call, Cursor result, Ordering ordering, RowMapper<T> mapper) {
    return call.drain(result, _ -> Entry.read(result, ordering, mapper));
  }

  /** In order, for rows that came from {@code sql}. */
  Interleaving<T> interleave(Call call, Sql sql) {
    return interleave(new Ranking(call, sql, ordering));
  }

  Interleaving<T> interleave(Ranking ranking) {
    var runs = new ArrayList<Iterator<Entry<T>>>();
    rows.forEach(run -> runs.add(run.iterator()));
    return new Interleaving<>(runs, ordering, ranking);
  }
}
