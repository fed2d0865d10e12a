package io.shardsmith.admin.build;

import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.IndexState.Stage;
import io.shardsmith.runtime.spi.schema.GlobalIndex;

/**
 * A global index of a database that is being adopted. Like one that is created with its table it
 * needs no guard, since no client is older than it, and other writers are captured.
 */
public final class AdoptedIndex {
  private final AdminCluster cluster;
  private final GlobalIndex index;

  public AdoptedIndex(AdminCluster cluster, GlobalIndex index) {
    this.cluster = cluster;
    this.index = index;
  }

  /** Makes all that a client needs to keep it. */
  public void create() {
    cluster.progress().update("creating the local index " + index.name(), 0, 0);
    new OnlineDdl(cluster, cluster.catalog()).createIndex(index.local());
    cluster
        .catalog()
        .use(session -> {
          Announcement.createEntryTable(session, index);
          IndexState.of(index, Stage.FILLING, false).store(session);
        });
  }

  public void fill() {
    var stages = new Stages(cluster, index);
    stages.takeOver();
    if (new Backfill(cluster, stages).run().outcome() != IndexBuild.Outcome.READY) {
      throw new ClusterException(
          "several rows have one term of "
              + index.name()
              + "; run adopt again to see how to find them");
    }
    // Its readers accept a lag, and other writers only add to that.
    if (index.isEventual()) {
      stages.advanceTo(Stage.READY);
    }
  }

  /** Lets lookups rely on it. Every other writer must be fenced off, and caught up with. */
  public void finish() {
    var stages = new Stages(cluster, index);
    stages.takeOver();
    stages.advanceTo(Stage.READY);
  }
}
