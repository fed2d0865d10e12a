package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.Partial;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs generated statements on the right nodes.
 *
 * <p>Arguments are stored values and {@link Fragment}s, at the positions that the statement names.
 */
public interface Shards extends Database {
  /** The only row. */
  <T extends @Nullable Object> T one(Select<T> select, Route route, @Nullable Object... arguments);

  /** The only row, or nothing if there is none or the mapper gives null. */
  <T> Optional<T> optional(
      Select<? extends @Nullable T> select, Route route, @Nullable Object... arguments);

  /** Every row, in a list that belongs to the caller. */
  <T extends @Nullable Object> List<T> list(
      Select<T> select, Route route, @Nullable Object... arguments);

  /** Every row, in constant memory. It holds connections until it is closed, drained or fails. */
  <T extends @Nullable Object> Stream<T> stream(
      Select<T> select, Route route, @Nullable Object... arguments);

  /** One page of a select that was planned for paging. */
  <T extends @Nullable Object> Page<T> page(
      Select<T> select, Route route, PageRequest request, @Nullable Object... arguments);

  /** Runs one read, which leaves out the nodes that cannot be reached. */
  <T> Partial<T> partial(Supplier<T> read);

  /** Runs a write, and returns how many rows it changed. */
  long change(Change change, Route route, @Nullable Object... arguments);

  /** Runs a write that returns rows. See {@link Results} for other shapes than a list. */
  <T extends @Nullable Object> List<T> returning(
      Change change, RowMapper<T> mapper, Route route, @Nullable Object... arguments);

  /** Writes one entity, and returns how many rows that affected: 1, or 0 for a missed delete. */
  <E> int write(String method, Write write, Entity<E> entity, E row);

  /** Writes all of the entities or none, and returns how many rows that affected. */
  <E> int writeAll(String method, Write write, Entity<E> entity, Iterable<? extends E> rows);

  /** Gives a row and those that belong to it another key, and returns it as it is now stored. */
  <E> E changeKey(KeyChange<E> change, E row, @Nullable Object... newKey);

  /** Whether the calling thread is in a transaction's body. */
  boolean isInTransaction();

  /** Takes note of how to empty one of this client's caches. */
  void addCache(Runnable clear);

  /** Waits, within the call's deadline, until another thread's call has succeeded or failed. */
  void await(String method, Future<?> load);

  /** A positive number that no client of this cluster has had, or will have. */
  long nextId(String method);
}
