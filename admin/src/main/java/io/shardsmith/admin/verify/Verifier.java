package io.shardsmith.admin.verify;

import io.shardsmith.admin.Repair;
import io.shardsmith.admin.Verification;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.EventualUpkeep;
import io.shardsmith.admin.model.StoredModel;
import io.shardsmith.admin.recovery.RestoredNodes;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import java.util.List;

/** Runs every audit. Rows are put in their places first, since their entries depend on that. */
public final class Verifier {
  private final AdminCluster cluster;

  public Verifier(AdminCluster cluster) {
    this.cluster = cluster;
  }

  public Verification verify() {
    var audit = new Audit(cluster, false);
    var restored = new RestoredNodes(cluster);
    if (restored.nodes().isEmpty()) {
      audit(audit);
    } else {
      new RestoreAudit(audit, restored).report();
    }
    return audit.result();
  }

  public Repair repair() {
    try (var _ = cluster.takeTurnOn(cluster.catalog().endpoint())) {
      var audit = new Audit(cluster, true);
      var restored = new RestoredNodes(cluster);
      if (!restored.nodes().isEmpty()) {
        new RestoreAudit(audit, restored).repair();
      }
      List<String> obstacles = audit(audit).obstacles();
      return new Repair(obstacles, verify());
    }
  }

  private Audit audit(Audit audit) {
    StoredModel model = cluster.readModel();
    for (Node node : cluster.nodes()) {
      if (node.ask(Watch.NONE).moving()) {
        throw new ClusterException(node.name() + " is part of a move; verify when that has ended");
      }
    }
    // Before sharded rows move, as their foreign keys may name replicated ones.
    new ReplicaAudit(audit, model.replicated()).run();
    var repair = new KeyRepair(cluster, model);
    model.sharded().forEach(table -> new PlacementAudit(audit, table, repair).run());
    var stale = new StaleEntries(audit);
    for (GlobalIndex index : model.indexes()) {
      if (!cluster.map().indexes().isReady(IndexState.signatureOf(index))) {
        audit.skip(index.name());
      } else if (index.isEventual()) {
        new IndexAudit(audit, index).checkLocalIndexes();
        try (var upkeep = new EventualUpkeep(cluster, index)) {
          new EventualAudit(audit, index, upkeep).run();
        }
      } else {
        new IndexAudit(audit, index).run();
        stale.scan(index);
      }
    }
    stale.settle();
    return audit;
  }
}
