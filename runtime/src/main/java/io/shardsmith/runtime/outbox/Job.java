package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.cluster.Background;
import io.shardsmith.runtime.jdbc.StaleMapException;
import java.time.Duration;

/** Work that runs on one thread at a time, and once more if it is asked for while it runs. */
final class Job {
  private static final System.Logger LOG = System.getLogger(Job.class.getName());

  private final String name;
  private final Background background;
  private final Runnable work;
  private boolean requested;
  private boolean running;
  private boolean failing;

  Job(String name, Background background, Runnable work) {
    this.name = name;
    this.background = background;
    this.work = work;
  }

  synchronized void request() {
    requested = true;
    notifyAll();
    if (!running) {
      running = true;
      Thread.ofVirtual().name("shardsmith " + name).start(this::run);
    }
  }

  /** Lets the running work pause until it is asked for again, or at most this long. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only means looking for work early.
  synchronized void awaitRequest(Duration longest) {
    try {
      if (!requested) {
        wait(longest.toMillis());
      }
    } catch (InterruptedException _) {
      // Only a handler can have interrupted this thread, and the relay must outlive that.
    }
    requested = false;
  }

  private synchronized boolean takeRequest() {
    running = requested && background.isOpen();
    requested = false;
    return running;
  }

  private void run() {
    while (takeRequest()) {
      try {
        work.run();
        failing = false;
      } catch (StaleMapException _) {
        // Every move brings some, and the next poll has the new map.
      } catch (RuntimeException | Error e) {
        if (!failing && background.isOpen()) {
          LOG.log(System.Logger.Level.WARNING, name + " failed, and will be retried", e);
        }
        failing = true;
      }
    }
  }
}
