package io.shardsmith.tests.admin;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.RetryableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Threads that write until they are closed, each with seeded choices. */
final class Writers implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> running = new ArrayList<>();
  private final AtomicLong writes = new AtomicLong();
  private volatile boolean closed;

  /** Repeats a write. Losing a term, a lock or the guard's check is part of the contest. */
  Writers add(Consumer<Random> write) {
    var random = new Random(running.size());
    running.add(
        threads.submit(() -> {
          while (!closed) {
            try {
              write.accept(random);
              writes.incrementAndGet();
            } catch (DuplicateKeyException | RetryableException _) {
              // Another writer won.
            } catch (DatabaseException e) {
              if (!e.getMessage().contains("model lacks global index")) {
                throw e;
              }
            }
            LockSupport.parkNanos(1_000_000);
          }
        }));
    return this;
  }

  long writes() {
    return writes.get();
  }

  @Override
  public void close() throws ExecutionException {
    closed = true;
    threads.close();
    for (Future<?> writer : running) {
      if (writer.state() == Future.State.FAILED) {
        throw new ExecutionException(writer.exceptionNow());
      }
    }
  }
}
