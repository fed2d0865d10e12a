package io.shardsmith.tests;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * A thread that repeats a write, with its number, until it is closed. Any failure fails the test.
 */
public final class Writer implements AutoCloseable {
  private final AtomicInteger writes = new AtomicInteger();
  private final AtomicLong longestNanos = new AtomicLong();
  private final CompletableFuture<Void> running;
  private volatile boolean closed;

  public Writer(IntConsumer write) {
    running =
        CompletableFuture.runAsync(
            () -> {
              while (!closed) {
                long start = System.nanoTime();
                write.accept(writes.get());
                longestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
                writes.incrementAndGet();
                LockSupport.parkNanos(3_000_000);
              }
            },
            task -> Thread.ofPlatform().daemon().start(task));
  }

  public void awaitMore(int count) {
    int wanted = writes.get() + count;
    Waits.until(() -> writes.get() >= wanted || running.isDone());
    if (running.isDone()) {
      throw new IllegalStateException("The writer stopped", running.exceptionNow());
    }
  }

  public int writes() {
    return writes.get();
  }

  public Duration longest() {
    return Duration.ofNanos(longestNanos.get());
  }

  @Override
  public void close() {
    closed = true;
    running.join();
  }
}
