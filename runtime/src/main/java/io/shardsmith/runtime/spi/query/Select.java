package io.shardsmith.runtime.spi.query;

import io.shardsmith.runtime.spi.merge.Merge;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A repository's read.
 *
 * @param readsReplicated whether it names a replicated table, whose copy must then be up to date
 * @param needsRows whether it returns nothing when no row has the route's keys or terms, so that an
 *     empty route need not visit a node; a bare {@code count(*)} does not
 * @param merge what to do with several nodes' rows, unless it is to concatenate them
 * @param staleness null unless a replica may answer
 */
public record Select<T extends @Nullable Object>(
    String method,
    Sql sql,
    RowMapper<T> mapper,
    boolean readsReplicated,
    boolean needsRows,
    @Nullable Merge merge,
    @Nullable Staleness staleness) {

  /**
   * What a read asks of a replica.
   *
   * @param hedgeAfter zero if it is never hedged
   */
  public record Staleness(Duration bound, boolean ownWrites, Duration hedgeAfter) {}

  public static <T extends @Nullable Object> Select<T> of(
      String method, Sql sql, RowMapper<T> mapper) {
    return new Select<>(method, sql, mapper, false, false, null, null);
  }

  public Select<T> readingReplicated() {
    return new Select<>(method, sql, mapper, true, needsRows, merge, staleness);
  }

  public Select<T> needingRows() {
    return new Select<>(method, sql, mapper, readsReplicated, true, merge, staleness);
  }

  public Select<T> fromReplica(Duration bound, boolean ownWrites, Duration hedgeAfter) {
    var allowed = new Staleness(bound, ownWrites, hedgeAfter);
    return new Select<>(method, sql, mapper, readsReplicated, needsRows, merge, allowed);
  }

  public Select<T> merged(Merge merge) {
    return new Select<>(method, sql, mapper, readsReplicated, needsRows, merge, staleness);
  }
}
