package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.jdbc.StaleMapException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs a client's recurring work on virtual threads, until it is closed. */
public final class Background implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Background.class.getName());

  private final CountDownLatch closed = new CountDownLatch(1);

  /** Repeats {@code work} after each pause. A run of failures is logged once. */
  public void repeat(String name, Duration pause, Runnable work) {
    repeat(name, () -> Optional.of(pause), work);
  }

  /** The same, for as long as there is a next pause. */
  void repeat(String name, Supplier<Optional<Duration>> nextPause, Runnable work) {
    Thread.ofVirtual()
        .name("shardsmith " + name)
        .start(() -> {
          boolean failing = false;
          while (nextPause.get().filter(this::staysOpenFor).isPresent()) {
            try {
              work.run();
              failing = false;
            } catch (StaleMapException _) {
              // The next run has the new map.
            } catch (RuntimeException e) {
              if (!failing && isOpen()) {
                LOG.log(System.Logger.Level.WARNING, name + " failed, and will be retried", e);
              }
              failing = true;
            }
          }
        });
  }

  public boolean isOpen() {
    return closed.getCount() > 0;
  }

  /** Work under way is not interrupted, which would close an embedded database's files. */
  @Override
  public void close() {
    closed.countDown();
  }

  private boolean staysOpenFor(Duration pause) {
    try {
      return !closed.await(pause.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      return false;
    }
  }
}
