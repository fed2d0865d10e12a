package io.shardsmith.admin.move;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.dialect.Meter;
import java.time.Duration;

/** Reports one task's progress, and holds it to a throttle. */
final class Pace implements Meter {
  private static final int STEPS_PER_SECOND = 10;

  private final AdminCluster cluster;
  private final String task;
  private final long total;
  private final Throttle throttle;
  private long done;
  private long dueNanos = System.nanoTime();

  Pace(AdminCluster cluster, String task, long done, long total, Throttle throttle) {
    this.cluster = cluster;
    this.task = task;
    this.done = done;
    this.total = total;
    this.throttle = throttle;
    report();
  }

  /** Time that was lost is not made up for, so a stall is never followed by a burst. */
  @Override
  public void add(long rows, long bytes) {
    done += rows;
    report();
    double seconds =
        Math.max(
            rows / (double) throttle.rowsPerSecond(), bytes / (double) throttle.bytesPerSecond());
    long now = System.nanoTime();
    dueNanos += (long) (seconds * 1e9);
    if (dueNanos - now > 0) {
      cluster.pause(Duration.ofNanos(dueNanos - now));
    } else {
      dueNanos = now;
    }
  }

  @Override
  public int step() {
    return Math.clamp(throttle.rowsPerSecond() / STEPS_PER_SECOND, 1, Integer.MAX_VALUE);
  }

  boolean isComplete() {
    return done >= total;
  }

  private void report() {
    cluster.progress().update(task, done, Math.max(done, total));
  }
}
