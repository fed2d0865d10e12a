package io.shardsmith.runtime;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run of a query's rows, and the cursors that lead on from it.
 *
 * {@snippet :
 * Page<Order> first = orders.newest(PageRequest.first(20));
 * Page<Order> second = orders.newest(PageRequest.at(first.next().orElseThrow(), 20));
 * }
 *
 * <p>A cursor is URL-safe text. It marks a place in the query's order, so it stays valid while rows
 * are written and moved. It holds one row's sort values, and is neither encrypted nor signed.
 *
 * @param items in the query's order, whichever way the page was reached
 * @param previous leads to the rows before these; empty at the start
 * @param next leads to the rows after these; empty at the end
 */
public record Page<T extends @Nullable Object>(
    List<T> items, Optional<String> previous, Optional<String> next) {

  /** The same page with each item converted. */
  public <R extends @Nullable Object> Page<R> map(Function<? super T, ? extends R> converter) {
    return new Page<>(items.stream().<R>map(converter).toList(), previous, next);
  }
}
