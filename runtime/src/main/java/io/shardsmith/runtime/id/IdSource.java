package io.shardsmith.runtime.id;

import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** One client's 64-bit ids. Only the first id of a block visits the nodes. */
public final class IdSource {
  /** Blocks start small and grow, so that a short-lived client wastes few ids. */
  private static final int FIRST_BLOCK = 1 << 10;

  private static final int LARGEST_BLOCK = 1 << 20;
  private static final int GROWTH = 4;

  private record Supply(Block block, AtomicLong next) {
    Supply(Block block) {
      this(block, new AtomicLong(block.start()));
    }
  }

  private final Cluster cluster;
  private final ReentrantLock refilling = new ReentrantLock();
  private volatile Supply supply = new Supply(new Block(0, 0, 0));

  public IdSource(Cluster cluster) {
    this.cluster = cluster;
  }

  public long next(Watch watch) {
    while (true) {
      Supply current = supply;
      long count = current.next().getAndIncrement();
      if (count < current.block().end()) {
        return current.block().id(count);
      }
      refill(current, watch);
    }
  }

  /** One thread fetches the next block. The others wait for it, each under its own deadline. */
  private void refill(Supply spent, Watch watch) {
    if (!refilling.tryLock()) {
      watch.pause(Duration.ofMillis(1), "a new block of ids");
      return;
    }
    try {
      if (supply.equals(spent)) {
        long last = spent.block().end() - spent.block().start();
        int size = Math.clamp(last * GROWTH, FIRST_BLOCK, LARGEST_BLOCK);
        supply = new Supply(new Counters(cluster.map(), watch).reserve(size));
      }
    } finally {
      refilling.unlock();
    }
  }
}
