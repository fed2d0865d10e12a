package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import org.jspecify.annotations.Nullable;

/** Adds nodes and removes them. The caller holds {@link AdminCluster#takeTurn}. */
@SuppressWarnings("DoNotCallSuggester")
public final class Nodes {
  private final AdminCluster cluster;

  public Nodes(AdminCluster cluster) {
    this.cluster = cluster;
  }

  /** Makes a blank database a member that owns nothing, and returns its number. Repeatable. */
  public int join(String url, @Nullable String directAddress) {
    throw new UnsupportedOperationException("new nodes on " + cluster.vendor());
  }

  /** Removes a member that owns nothing, and hands the catalog over if it is that. */
  public void retire(int number) {
    throw new UnsupportedOperationException("removing nodes on " + cluster.vendor());
  }
}
