package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sorted rows of each node, fetched as they are needed. */
final class OpenRuns implements AutoCloseable {
  private final List<Cursor> cursors;

  OpenRuns(List<Cursor> cursors) {
    this.cursors = cursors;
  }

  Ordering ordering(Call call, List<SortKey> keys) {
    Cursor first = cursors.getFirst();
    return first.map(_ -> Ordering.of(call.dialect(), first, keys));
  }

  <T extends @Nullable Object> Interleaving<T> interleave(
      Ordering ordering, Ranking ranking, RowMapper<T> mapper) {
    List<Iterator<Entry<T>>> runs = new ArrayList<>();
    cursors.forEach(cursor -> runs.add(entries(cursor, ordering, mapper)));
    return new Interleaving<>(runs, ordering, ranking);
  }

  private static <T extends @Nullable Object> Iterator<Entry<T>> entries(
      Cursor cursor, Ordering ordering, RowMapper<T> mapper) {
    return new Iterator<>() {
      private boolean onRow = cursor.next();

      @Override
      public boolean hasNext() {
        return onRow;
      }

      @Override
      public Entry<T> next() {
        Entry<T> entry = Entry.read(cursor, ordering, mapper);
        onRow = cursor.next();
        return entry;
      }
    };
  }

  @Override
  public void close() {
    closeFrom(0);
  }

  /** A cursor that fails to close does not keep the others open. */
  private void closeFrom(int index) {
    if (index < cursors.size()) {
      try (Cursor _ = cursors.get(index)) {
        closeFrom(index + 1);
      }
    }
  }
}
