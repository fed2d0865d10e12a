package io.shardsmith.runtime.merge;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.gather.Nodes;
import io.shardsmith.runtime.spi.merge.Merge;
import io.shardsmith.runtime.spi.merge.PageKey;
import io.shardsmith.runtime.spi.merge.SortKey;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.query.RowMapper;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the rows on one side of a cursor. */
public final class Pages<T extends @Nullable Object> {
  private final Merge.Paged merge;
  private final RowMapper<T> mapper;
  private final Call call;
  private final List<Keyset.Key> keys = new ArrayList<>();
  private final int query;
  private final PageCursor cursor;

  private Pages(Select<T> select, PageRequest request, Call routed) {
    var description = new StringBuilder();
    if (select.merge() instanceof Merge.CallerSorted sorted) {
      CallerOrder order = CallerOrder.of(sorted, routed);
      CallerOrder.fields(sorted, routed.arguments())
          .forEach(f -> description.append(f.description()));
      keys.addAll(order.keys());
      this.merge = (Merge.Paged) sorted.own();
      this.call = routed.with(order);
    } else {
      this.merge = (Merge.Paged) requireNonNull(select.merge());
      this.call = routed;
    }
    this.mapper = select.mapper();
    this.query = PageCursor.fingerprint(select, description.toString());
    this.cursor =
        switch (request) {
          case PageRequest.First _ -> new PageCursor(false, List.of());
          case PageRequest.Last _ -> new PageCursor(true, List.of());
          case PageRequest.At at ->
              PageCursor.decode(at.cursor(), query, keys.size() + merge.keys().size());
        };
  }

  /** The page that a request asks for, from a select that was planned for paging. */
  public static <T extends @Nullable Object> Page<T> read(
      Select<T> select, PageRequest request, Nodes nodes, @Nullable Object[] arguments) {
    return new Pages<>(select, request, new Call(nodes, arguments)).read(request.size());
  }

  private Page<T> read(int size) {
    // A key can be a subquery over gathered rows.
    Call gathered = Steps.gather(call, merge.sources());
    for (PageKey key : merge.keys()) {
      keys.add(new Keyset.Key(key.order(), gathered.bound(key.expression()), key.nullable()));
    }
    Call conditioned = gathered.with(new Keyset(keys, cursor));
    Runs<T> runs = fetch(conditioned, size);
    Interleaving<T> rows = runs.interleave(conditioned, merge.sql());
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
            : Optional.of(wayBack(entries, runs.ordering()));
    var items = new ArrayList<T>();
    (backward ? entries.reversed() : entries).forEach(entry -> items.add(entry.result()));
    return backward ? new Page<>(items, onward, back) : new Page<>(items, back, onward);
  }

  /** One row more than the page, which tells whether another follows. */
  private Runs<T> fetch(Call conditioned, int size) {
    List<SortKey> order =
        keys.stream().map(key -> cursor.backward() ? key.order().reversed() : key.order()).toList();
    Fragment limit = new Bounds(size + 1L, 0, true).pushedDown();
    if (merge.sources().isEmpty()) {
      return Runs.gather(conditioned, merge.sql(), order, _ -> limit, mapper);
    }
    return conditioned.onAnyNode(
        out ->
            limit.writeTo(
                out.sql(merge.sql(), conditioned.arguments()).text(Ordering.clause(order))),
        result -> Runs.read(conditioned, result, order, mapper));
  }

  /** With no row past the cursor, the way back starts at that end of the order. */
  private String wayBack(List<Entry<T>> entries, Ordering read) {
    return entries.isEmpty()
        ? new PageCursor(!cursor.backward(), List.of()).encode(query)
        : cursorAt(entries.getFirst(), read, !cursor.backward());
  }

  private String cursorAt(Entry<T> entry, Ordering read, boolean backward) {
    var marks = new ArrayList<PageCursor.Mark>();
    for (int i = 0; i < keys.size(); i++) {
      SqlType type = read.carrier().types().get(i).carried();
      marks.add(
          new PageCursor.Mark(type, entry.keys()[i], read.nulls().nullsFirst(keys.get(i).order())));
    }
    return new PageCursor(backward, marks).encode(query);
  }
}
