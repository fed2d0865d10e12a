package io.shardsmith.admin.reshard;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Proposal;
import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.ClusterException;
import java.util.function.Consumer;

/** Plans changes to a cluster's placement, and takes turns with other commands to make them. */
public final class Resharding {
  private final AdminCluster cluster;

  public Resharding(AdminCluster cluster) {
    this.cluster = cluster;
  }

  public Proposal propose(Change change) {
    return propose(draft -> draft(draft, change));
  }

  /** Holds no lock, since a person may take any time to answer. */
  public Proposal propose(Consumer<Draft> drafting) {
    Draft draft = newDraft();
    drafting.accept(draft);
    return new Proposal() {
      @Override
      public Plan plan() {
        return draft.plan();
      }

      @Override
      public void apply(Throttle throttle) {
        try (var _ = cluster.takeTurn()) {
          if (!settledLayout().equals(draft.layout())) {
            throw new ClusterException(
                "the cluster has changed since the plan was made; plan again");
          }
          new Execution(cluster).run(draft, throttle);
        }
      }
    };
  }

  public Plan apply(Change change, Throttle throttle) {
    try (var _ = cluster.takeTurn()) {
      Draft draft = newDraft();
      draft(draft, change);
      new Execution(cluster).run(draft, throttle);
      return draft.plan();
    }
  }

  public boolean resume(Throttle throttle) {
    try (var _ = cluster.takeTurn()) {
      return new Execution(cluster).resume(throttle);
    }
  }

  public boolean abort() {
    try (var _ = cluster.takeTurn()) {
      return new Execution(cluster).abort();
    }
  }

  private Draft newDraft() {
    Layout layout = settledLayout();
    return new Draft(cluster, cluster.readModel(), layout);
  }

  private Layout settledLayout() {
    cluster.refresh();
    if (!new Mover(cluster).pending().isEmpty()) {
      throw new ClusterException(
          "earlier moves are unfinished; unless their command still runs, pass --resume or --abort");
    }
    return Layout.read(cluster).requireOneOwnerEach();
  }

  private void draft(Draft draft, Change change) {
    switch (change) {
      case Change.AddNode add -> new Shares(draft).addNode(add, cluster);
      case Change.RemoveNode remove -> new Shares(draft).removeNode(remove);
      case Change.Rebalance rebalance -> new Shares(draft).rebalance(rebalance);
      case Change.Split split ->
          new Boundaries(draft, draft.group(split.at().table())).split(split);
      case Change.SplitAtMedian split ->
          new Boundaries(draft, draft.group(split.table())).splitAtMedian(split);
      case Change.Merge merge ->
          new Boundaries(draft, draft.group(merge.at().table())).merge(merge);
      case Change.MergeAll merge -> new Boundaries(draft, draft.group(merge.table())).mergeAll();
      case Change.Pin pin -> new Pins(draft, draft.group(pin.key().table())).pin(pin);
      case Change.Salt salt -> new Salting(draft, salt.key()).salt(salt.nodes());
      case Change.Unsalt unsalt -> new Salting(draft, unsalt.key()).unsalt();
      case Change.Unpin unpin -> new Pins(draft, draft.group(unpin.key().table())).unpin(unpin);
    }
  }
}
