package io.shardsmith.runtime.jdbc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Does one piece of work for each node at the same time. */
public final class Parallel {
  private static final int MOST_PLATFORM_THREADS = 128;

  /**
   * Platform threads, because a virtual one waits on a socket through a poller, which made a short
   * scatter a quarter slower. Work may hold connections that other work waits for, so it is never
   * queued: what finds no free thread gets a virtual one.
   */
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          MOST_PLATFORM_THREADS,
          10,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Thread.ofPlatform()
              .name("shardsmith-fan-out-", 1)
              .daemon()
              .inheritInheritableThreadLocals(false)
              .factory(),
          (overflow, _) -> Thread.startVirtualThread(overflow));

  private Parallel() {}

  public static <T, R extends @Nullable Object> List<R> map(List<T> items, Function<T, R> work) {
    return map(items, work, () -> {});
  }

  public static <T, R extends @Nullable Object> List<R> map(
      List<T> items, Function<T, R> work, Runnable stop) {
    return map(items.size(), i -> work.apply(items.get(i)), stop);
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
   * Runs work for each position below {@code count}. Returns the results in order, in a list that
   * belongs to the caller, or throws the first failure. Either way, all work has ended.
   *
   * @param stop hurries the remaining work to its end, after a failure or an interrupt
   */
  public static <R extends @Nullable Object> List<R> map(
      int count, IntFunction<R> work, Runnable stop) {
    var results = new ArrayList<R>(Collections.nCopies(count, null));
    var failure = new AtomicReference<@Nullable Throwable>();
    var running = new CountDownLatch(count);
    IntConsumer task =
        i -> {
          try {
            results.set(i, work.apply(i));
          } catch (Throwable e) {
            if (failure.compareAndSet(null, e)) {
              stop.run();
            }
          } finally {
            running.countDown();
          }
        };
    for (int i = 1; i < count; i++) {
      start(task, i);
    }
    if (count > 0) {
      task.accept(0);
    }
    await(running, stop);
    return switch (failure.get()) {
      case null -> results;
      case Error error -> throw error;
      case RuntimeException unchecked -> throw unchecked;
      case Throwable undeclared -> throw new IllegalStateException(undeclared);
    };
  }

  private static void start(IntConsumer task, int position) {
    // Drivers and pools load classes through the caller's loader.
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    THREADS.execute(() -> {
      Thread.currentThread().setContextClassLoader(loader);
      task.accept(position);
    });
  }

  /** Waits even when interrupted, because the work holds connections. */
  private static void await(CountDownLatch running, Runnable stop) {
    boolean interrupted = false;
    while (running.getCount() > 0) {
      try {
        running.await();
      } catch (InterruptedException _) {
        interrupted = true;
        stop.run();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
