package io.shardsmith.runtime.engine;

import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.merge.Rows;
import io.shardsmith.runtime.spi.query.RowMapper;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Makes streams that let go of their connections when they are closed, drained or fail. */
final class RowStreams {
  private RowStreams() {}

  /** The rows of each cursor in turn. */
  static <T extends @Nullable Object> Rows<T> concatenate(
      List<Cursor> cursors, RowMapper<T> mapper) {
    var remaining = new ArrayDeque<>(cursors);
    var rows =
        new Iterator<T>() {
          private boolean onRow;

          @Override
          public boolean hasNext() {
            while (!onRow && !remaining.isEmpty()) {
              onRow = remaining.element().next();
              if (!onRow) {
                remaining.remove().close();
              }
            }
            return onRow;
          }

          @Override
          public T next() {
            onRow = false;
            return remaining.element().map(mapper);
          }
        };
    return new Rows<>(rows, () -> cursors.forEach(Cursor::close));
  }

  static <T extends @Nullable Object> Stream<T> of(String method, Rows<T> rows) {
    var spliterator =
        new Spliterators.AbstractSpliterator<T>(Long.MAX_VALUE, Spliterator.ORDERED) {
          private boolean drained;

          @Override
          public boolean tryAdvance(Consumer<? super T> consumer) {
            boolean advanced = false;
            try {
              drained = drained || !rows.iterator().hasNext();
              if (!drained) {
                consumer.accept(rows.iterator().next());
                advanced = true;
              }
              return advanced;
            } catch (ShardsmithException e) {
              throw e.initMethod(method);
            } finally {
              if (!advanced) {
                rows.release().run();
              }
            }
          }
        };
    return StreamSupport.stream(spliterator, false).onClose(rows.release());
  }
}
