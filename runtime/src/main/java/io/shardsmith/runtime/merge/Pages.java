package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.gather.Nodes;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the rows on one side of a cursor. */
public final class Pages<T extends @Nullable Object> {
  private final Merge.Paged merge;
  private final RowMapper<T> mapper;
  private final int query;
  private final PageCursor cursor;
  private final int size;

  /** Checks the request's cursor, before any node is asked. */
  public Pages(Select<T> select, PageRequest request) {
    this.merge = (Merge.Paged) requireNonNull(select.merge());
    this.mapper = select.mapper();
    this.query = PageCursor.fingerprint(select);
    this.size = request.size();
    this.cursor =
        switch (request) {
          case PageRequest.First _ -> new PageCursor(false, List.of());
          case PageRequest.Last _ -> new PageCursor(true, List.of());
          case PageRequest.At at -> PageCursor.decode(at.cursor(), query, merge.keys().size());
        };
  }

  public Page<T> read(Nodes nodes, @Nullable Object[] arguments) {
    Call gathered = Steps.gather(new Call(nodes, arguments), merge.sources());
    Call call = gathered.with(new Keyset(gathered, merge.keys(), cursor));
    Runs<T> runs = fetch(call);
    Interleaving<T> rows = runs.interleave(call, merge.sql());
    var entries = new ArrayList<Entry<T>>();
    while (entries.size() < size && rows.hasNext()) {
      entries.add(rows.next());
    }

    boolean backward = cursor.backward();
    Optional<String> onward =
        rows.hasNext()
            ? Optional.of(cursorAt(entries.getLast(), runs.ordering(), backward))
            : Optional.empty();
    Optional<String> back =
        cursor.marks().isEmpty()
            ? Optional.empty()
            : Optional.of(
                entries.isEmpty()
                    // With nothing past the cursor, the way back starts at this end.
                    ? new PageCursor(!backward, List.of()).encode(query)
                    : cursorAt(entries.getFirst(), runs.ordering(), !backward));
    var items = new ArrayList<T>();
    (backward ? entries.reversed() : entries).forEach(entry -> items.add(entry.result()));
    return backward ? new Page<>(items, onward, back) : new Page<>(items, back, onward);
  }

  /** One row more than the page, which tells whether another follows. */
  private Runs<T> fetch(Call call) {
    List<SortKey> keys =
        merge.keys().stream()
            .map(key -> cursor.backward() ? key.order().reversed() : key.order())
            .toList();
    Fragment limit = new Bounds(size + 1L, 0, true).pushedDown();
    if (merge.sources().isEmpty()) {
      return Runs.gather(call, merge.sql(), keys, _ -> limit, mapper);
    }
    return call.onAnyNode(
        out -> limit.writeTo(out.sql(merge.sql(), call.arguments()).text(Ordering.clause(keys))),
        result -> Runs.read(call, result, keys, mapper));
  }

  private String cursorAt(Entry<T> entry, Ordering read, boolean backward) {
    var marks = new ArrayList<PageCursor.Mark>();
    for (int i = 0; i < entry.keys().length; i++) {
      boolean nullsFirst = read.nulls().nullsFirst(merge.keys().get(i).order());
      marks.add(
          new PageCursor.Mark(
              read.carrier().types().get(i).carried(), entry.keys()[i], nullsFirst));
    }
    return new PageCursor(backward, marks).encode(query);
  }
}
