package io.shardsmith.benchmarks.contestant;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs one task for each node at once: the last on the caller's thread, the rest on a pool. */
final class FanOut {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name(HandRouted.THREAD_NAME).factory());

  private FanOut() {}

  static <P, T> List<T> map(Collection<P> parts, Function<P, T> task) {
    List<CompletableFuture<T>> running = new ArrayList<>(parts.size());
    for (P part : parts) {
      running.add(
          running.size() == parts.size() - 1
              ? CompletableFuture.completedFuture(task.apply(part))
              : CompletableFuture.supplyAsync(() -> task.apply(part), THREADS));
    }
    return running.stream().map(CompletableFuture::join).toList();
  }

  static <P, T> List<T> concat(Collection<P> parts, Function<P, List<T>> task) {
    List<T> rows = new ArrayList<>();
    map(parts, task).forEach(rows::addAll);
    return rows;
  }
}
