package io.shardsmith.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.shardsmith.runtime.Database;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Gauges of nodes, pools, replicas and lag.
 *
 * {@snippet :
 * var gauges = new ClusterMetrics(shop);
 * gauges.bindTo(registry);
 * // Before shop.close():
 * gauges.close();
 * }
 *
 * <p>They are read in the background, so that a scrape never waits for a database.
 */
public final class ClusterMetrics implements MeterBinder, AutoCloseable {
  private static final System.Logger LOG = System.getLogger(ClusterMetrics.class.getName());

  private final Database database;
  private final Tags common;
  private final Duration interval;
  private final List<Gauges> bound = new CopyOnWriteArrayList<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  public ClusterMetrics(Database database) {
    this(database, Tags.empty());
  }

  /** With tags for every gauge, which tell one database from another. */
  public ClusterMetrics(Database database, Iterable<Tag> tags) {
    this(database, tags, Duration.ofSeconds(10));
  }

  /** Asks the nodes for their lag at this interval, rather than every 10 seconds. */
  public ClusterMetrics(Database database, Iterable<Tag> tags, Duration interval) {
    if (!interval.isPositive()) {
      throw new IllegalArgumentException("the interval must be positive");
    }
    this.database = database;
    this.common = Tags.of(tags);
    this.interval = interval;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    var gauges = new Gauges(database, registry, common);
    bound.add(gauges);
    attempt(gauges::findNodes);
    Thread.ofVirtual().name("shardsmith gauges").start(() -> keepFresh(gauges));
  }

  /** Stops reading, and removes the gauges. */
  @Override
  public void close() {
    closed.countDown();
    bound.forEach(Gauges::remove);
  }

  private void keepFresh(Gauges gauges) {
    try {
      do {
        attempt(gauges::findNodes);
        attempt(gauges::readLag);
      } while (!closed.await(interval.toNanos(), TimeUnit.NANOSECONDS));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** A node that is down, or a schema that is not created yet, shows in the gauges themselves. */
  private static void attempt(Runnable reading) {
    try {
      reading.run();
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.DEBUG, "the gauges could not be read", e);
    }
  }
}
