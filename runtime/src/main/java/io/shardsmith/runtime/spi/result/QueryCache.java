package io.shardsmith.runtime.spi.result;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.query.Shards;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The results of one {@code @Cached} method, by argument. It keeps stored rows, from which each
 * call makes objects of its own. It is the only class that needs Caffeine.
 */
public final class QueryCache {
  private final Shards shards;
  private final AsyncCache<Object, Outcome> outcomes;

  private sealed interface Outcome {}

  private record Loaded(Object result) implements Outcome {}

  private record Failed(RuntimeException cause) implements Outcome {}

  /** The load ended for a reason of its caller's own, so others must try for themselves. */
  private record Abandoned() implements Outcome {}

  public QueryCache(Shards shards, Duration timeToLive, int maxSize) {
    this.shards = shards;
    this.outcomes =
        Caffeine.newBuilder()
            .expireAfterWrite(timeToLive)
            .maximumSize(maxSize)
            .executor(Runnable::run)
            .buildAsync();
    shards.addCache(outcomes.asMap()::clear);
  }

  /** As {@link Shards#list}, but the list is shared. */
  public List<StoredRow> list(
      Select<StoredRow> select, Route route, @Nullable Object... arguments) {
    return get(
        select.method(), ValueKey.of(arguments), () -> shards.list(select, route, arguments));
  }

  /** As {@link Shards#page}, but the page is shared. */
  public Page<StoredRow> page(
      Select<StoredRow> select, Route route, PageRequest request, @Nullable Object... arguments) {
    return get(
        select.method(),
        List.of(request, ValueKey.of(arguments)),
        () -> shards.page(select, route, request, arguments));
  }

  @SuppressWarnings("unchecked") // One method's results all have one type.
  private <T> T get(String method, Object key, Supplier<T> read) {
    if (shards.isInTransaction()) {
      return read.get();
    }
    while (true) {
      CompletableFuture<Outcome> outcome = outcomes.getIfPresent(key);
      if (outcome == null) {
        var mine = new CompletableFuture<Outcome>();
        outcome = outcomes.asMap().putIfAbsent(key, mine);
        if (outcome == null) {
          return load(key, mine, read);
        }
      }
      switch (await(method, outcome)) {
        case Loaded(Object result) -> {
          return (T) result;
        }
        case Failed(RuntimeException cause) -> throw cause;
        case Abandoned _ -> {}
      }
    }
  }

  /** Reads on the caller's thread, under its deadline, and holds no lock meanwhile. */
  private <T> T load(Object key, CompletableFuture<Outcome> future, Supplier<T> read) {
    Outcome outcome = new Abandoned();
    try {
      T result = read.get();
      outcome = new Loaded(result);
      return result;
    } catch (RuntimeException e) {
      if (!(e instanceof DeadlineExceededException)) {
        outcome = new Failed(e);
      }
      throw e;
    } finally {
      if (!(outcome instanceof Loaded)) {
        outcomes.asMap().remove(key, future);
      }
      future.complete(outcome);
    }
  }

  private Outcome await(String method, CompletableFuture<Outcome> outcome) {
    if (!outcome.isDone()) {
      shards.await(method, outcome);
    }
    return outcome.join();
  }
}
