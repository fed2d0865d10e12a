package io.shardsmith.admin.adopt;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.SystemTables;

/** Makes a plain database the first node of a cluster, in place. */
public final class Adoption {
  private Adoption() {}

  /**
   * Refuses while writers that do not use Shardsmith may still write.
   *
   * @param action what the caller was about to do, such as "add a node"
   */
  public static void requireFenced(AdminCluster cluster, String action) {
    if (cluster.catalog().run(NodeSchema::read).tables().containsKey(SystemTables.ADOPTION)) {
      throw new ClusterException(
          "cannot %s while writers that do not use Shardsmith may still write; move them to it, then run adopt --fence"
              .formatted(action));
    }
  }
}
