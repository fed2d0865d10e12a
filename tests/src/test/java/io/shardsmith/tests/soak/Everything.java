package io.shardsmith.tests.soak;

import io.shardsmith.runtime.ClusterConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** All the workloads on one cluster. It also prints how much heap and how many threads it uses. */
final class Everything implements Workload {
  static final String NAME = "everything";
  static final String USAGE = "usage ";

  /** Leaves the mover some of a small machine. */
  private static final Duration PAUSE = Duration.ofMillis(30);

  private static final Duration SAMPLING = Duration.ofSeconds(10);

  private final List<Workload> workloads = new ArrayList<>();
  private final AtomicLong sampled = new AtomicLong(System.nanoTime());

  Everything(ClusterConfig config) {
    try {
      workloads.add(new Counting(config));
      workloads.add(new IndexedWrites(config));
      workloads.add(new Transfers(config));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Two threads keep to counters, so that they are not waiting elsewhere when a range freezes. */
  @Override
  public void step(int worker, long id, Random random, Journal journal) {
    workloads.get(Math.max(0, worker % THREADS - 1)).step(worker, id, random, journal);
    LockSupport.parkNanos(PAUSE.toNanos() * (worker % THREADS < 2 ? 1 : 3));
    long last = sampled.get();
    if (System.nanoTime() - last > SAMPLING.toNanos()
        && sampled.compareAndSet(last, System.nanoTime())) {
      System.gc();
      long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      System.out.println(USAGE + heap / 1024 + " " + Thread.getAllStackTraces().size());
    }
  }

  @Override
  public void close() {
    workloads.forEach(Workload::close);
  }
}
