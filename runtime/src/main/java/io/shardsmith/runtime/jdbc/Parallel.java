package io.shardsmith.runtime.jdbc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Does one piece of work for each node at the same time. */
public final class Parallel {
  private Parallel() {}

  public static <T, R extends @Nullable Object> List<R> map(List<T> items, Function<T, R> work) {
    return map(items, work, () -> {});
  }

  public static <T> void forEach(List<T> items, Consumer<T> work) {
    Parallel.<T, @Nullable Void>map(
        items,
        item -> {
          work.accept(item);
          return null;
        });
  }

  /**
   * Returns the results in order, or throws the first failure. Either way, all work has ended.
   *
   * @param stop hurries the remaining work to its end, after a failure or an interrupt
   */
  public static <T, R extends @Nullable Object> List<R> map(
      List<T> items, Function<T, R> work, Runnable stop) {
    var results = new ArrayList<R>(Collections.nCopies(items.size(), null));
    var failure = new AtomicReference<@Nullable Throwable>();
    IntConsumer task =
        i -> {
          try {
            results.set(i, work.apply(items.get(i)));
          } catch (RuntimeException | Error e) {
            if (failure.compareAndSet(null, e)) {
              stop.run();
            }
          }
        };
    var others = new ArrayList<Thread>(items.size());
    for (int i = 1; i < items.size(); i++) {
      int index = i;
      others.add(Thread.startVirtualThread(() -> task.accept(index)));
    }
    if (!items.isEmpty()) {
      task.accept(0);
    }
    joinAll(others, stop);
    return switch (failure.get()) {
      case null -> results;
      case Error error -> throw error;
      case Throwable other -> throw (RuntimeException) other;
    };
  }

  /** Waits even when interrupted, because the work holds connections. */
  private static void joinAll(List<Thread> threads, Runnable stop) {
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException _) {
          interrupted = true;
          stop.run();
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
