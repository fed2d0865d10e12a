package io.shardsmith.admin.build;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.access.OtherWriters;
import io.shardsmith.runtime.catalog.StoredObject;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.eventual.EventualIndexes;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.schema.GlobalIndex;

/**
 * Undoes a build, in the opposite order. The catalog's record goes last, so it can be run again.
 */
public final class IndexRemoval {
  private final AdminCluster cluster;
  private final String name;

  public IndexRemoval(AdminCluster cluster, String name) {
    this.cluster = cluster;
    this.name = name;
  }

  public void retire() {
    try (var _ = cluster.takeTurn()) {
      retire(cluster.readModel().index(name));
    }
  }

  public void drop() {
    try (var _ = cluster.takeTurn()) {
      GlobalIndex index = cluster.readModel().index(name);
      retire(index);
      new Stages(cluster, index).remove();
      waitForClients("to stop keeping " + index.name());
      Parallel.forEach(cluster.nodes(), node -> dropOn(node, index));
      BoundSql forget = StoredObject.of(index).delete();
      Parallel.forEach(cluster.nodes(), node -> node.use(session -> session.update(forget)));
    }
  }

  /** Other writers are let in only once no lookup can still rely on the entries. */
  private void retire(GlobalIndex index) {
    OtherWriters.requireFenced(cluster, "remove an index");
    var stages = new Stages(cluster, index);
    if (stages.earliest().isPresent()) {
      Twin.of(cluster, index).forEach(Twin::keepForOtherWriters);
      stages.withdraw();
      waitForClients("to stop reading " + index.name());
      Parallel.forEach(cluster.nodes(), node -> new Guard(cluster, index, node).lower());
    }
  }

  private void waitForClients(String why) {
    cluster.progress().update("waiting for clients " + why, 0, 0);
    cluster.pause(Node.LEASE);
  }

  private void dropOn(Node node, GlobalIndex index) {
    String entries = SystemTables.entryTableOf(index);
    var ddl = new OnlineDdl(cluster, node);
    ddl.run("drop table if exists " + cluster.vendor().quote(entries));
    ddl.dropIndex(index.local());
    node.use(session -> {
      EventualIndexes.forget(session, index);
      session.update(BoundSql.system("delete from shardsmith_range where group_name = ?", entries));
      session.update(
          BoundSql.system("delete from shardsmith_sweep where index_name = ?", index.name()));
    });
  }
}
