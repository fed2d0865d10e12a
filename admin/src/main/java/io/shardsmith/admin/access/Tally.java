package io.shardsmith.admin.access;

import io.shardsmith.admin.Progress;
import io.shardsmith.runtime.cluster.Node;
import java.util.List;

/** Counts the rows that a task has been through on all nodes, and reports its progress. */
public final class Tally {
  private final Progress progress;
  private final String task;
  private final long total;
  private long done;

  public Tally(AdminCluster cluster, String task, List<Node> nodes, String table) {
    this.progress = cluster.progress();
    this.task = task;
    this.total = Sizes.sum(Sizes.of(nodes, table).values()).rows();
  }

  public synchronized void add(long rows) {
    done += rows;
    progress.update(task, done, Math.max(done, total));
  }

  public synchronized long done() {
    return done;
  }
}
