package io.shardsmith.runtime.merge;

import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Sql;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Interleaves the nodes' sorted rows, and keeps a slice of them. */
final class OrderedMerge<T extends @Nullable Object> {
  /** A stream of at most this many rows at a deep offset is read as a list. */
  private static final int SHORT_STREAM = 1000;

  private final Call call;
  private final Merge.Ordered merge;
  private final Bounds bounds;
  private final RowMapper<T> mapper;

  OrderedMerge(Call call, Merge.Ordered merge, RowMapper<T> mapper) {
    this.call = call;
    this.merge = merge;
    this.bounds = Bounds.of(merge.slice(), call);
    this.mapper = mapper;
  }

  List<T> list() {
    if (DeepOffset.suits(bounds)) {
      Optional<List<T>> found = new DeepOffset<>(call, merge, bounds, mapper).find();
      if (found.isPresent()) {
        return found.get();
      }
    }
    Interleaving<T> rows =
        Runs.gather(call, merge.sql(), merge.keys(), _ -> bounds.pushedDown(), mapper)
            .interleave(call, merge.sql());
    var slice = new ArrayList<T>();
    for (long position = 0; position < bounds.end() && rows.hasNext(); position++) {
      Entry<T> entry = rows.next();
      if (position >= bounds.offset()) {
        slice.add(entry.result());
      }
    }
    return slice;
  }

  /** Rows that are fetched as they are asked for. */
  Rows<T> open() {
    if (DeepOffset.suits(bounds) && bounds.limit() <= SHORT_STREAM) {
      return Rows.of(list());
    }
    Sql sql = merge.sql().then(Ordering.clause(merge.keys())).splice(call.next());
    var runs = new OpenRuns(call.nodes().open(sql, call.with(bounds.pushedDown()).arguments()));
    try {
      Ordering ordering = runs.ordering(call, merge.keys());
      var ranking = new Ranking(call, merge.sql(), ordering);
      return new Rows<>(slice(runs.interleave(ordering, ranking, mapper)), runs::close);
    } catch (RuntimeException | Error failure) {
      try (runs) {
        throw failure;
      }
    }
  }

  private Iterator<T> slice(Interleaving<T> rows) {
    return new Iterator<>() {
      private long position;

      @Override
      public boolean hasNext() {
        for (; position < bounds.offset() && rows.hasNext(); position++) {
          rows.next();
        }
        return position < bounds.end() && rows.hasNext();
      }

      @Override
      public T next() {
        position++;
        return rows.next().result();
      }
    };
  }
}
