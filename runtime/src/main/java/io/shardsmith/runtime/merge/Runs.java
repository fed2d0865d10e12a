package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sorted rows that each node returned, in memory. */
record Runs<T extends @Nullable Object>(Ordering ordering, List<List<Entry<T>>> rows) {
  /** Runs {@code sql} in the order of {@code keys}, with a LIMIT clause for each node. */
  static <T extends @Nullable Object> Runs<T> gather(
      Call call, Sql sql, List<SortKey> keys, IntFunction<Fragment> limit, RowMapper<T> mapper) {
    List<Runs<T>> results =
        call.nodes()
            .gatherEach(
                sql.then(Ordering.clause(keys)).splice(call.next()),
                node -> call.with(limit.apply(node)).arguments(),
                result -> read(call, result, keys, mapper));
    return new Runs<>(
        results.getFirst().ordering(), results.stream().map(r -> r.rows().getFirst()).toList());
  }

  /** The one run that a result is. */
  static <T extends @Nullable Object> Runs<T> read(
      Call call, Cursor result, List<SortKey> keys, RowMapper<T> mapper) throws SQLException {
    Ordering ordering = Ordering.of(call.dialect(), result, keys);
    return new Runs<>(
        ordering, List.of(call.drain(result, _ -> Entry.read(result, ordering, mapper))));
  }

  Interleaving<T> interleave(Call call, Sql sql) {
    return new Interleaving<>(
        rows.stream().map(List::iterator).toList(), ordering, new Ranking(call, sql, ordering));
  }
}
