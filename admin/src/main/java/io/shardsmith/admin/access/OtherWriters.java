package io.shardsmith.admin.access;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.Session;

/** Programs that do not use Shardsmith, which may write to an adopted database until its fence. */
public final class OtherWriters {
  private OtherWriters() {}

  public static boolean remainOn(Session session) {
    return NodeSchema.read(session).tables().containsKey(SystemTables.ADOPTION);
  }

  public static boolean remain(AdminCluster cluster) {
    return cluster.catalog().run(OtherWriters::remainOn);
  }

  /**
   * Refuses while they remain.
   *
   * @param action what the caller was about to do, such as "add a node"
   */
  public static void requireFenced(AdminCluster cluster, String action) {
    if (remain(cluster)) {
      throw new ClusterException(
          "cannot %s while writers that do not use Shardsmith may still write; move them to it, then run adopt --fence"
              .formatted(action));
    }
  }
}
