package io.shardsmith.admin.build;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.IndexBuild.Outcome;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.catalog.IndexState.Stage;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.spi.schema.GlobalIndex;
import io.shardsmith.runtime.spi.schema.Model;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Takes indexes through their stages. */
public final class IndexBuilder {
  private final AdminCluster cluster;
  private final OlderClients olderClients;
  private final Map<String, IndexBuild> results = new TreeMap<>();

  public IndexBuilder(AdminCluster cluster, OlderClients olderClients) {
    this.cluster = cluster;
    this.olderClients = olderClients;
  }

  public List<IndexBuild> build(Model model) {
    try (var _ = cluster.takeTurn()) {
      var announcement = new Announcement(cluster, model);
      announcement.acceptModel();
      var announced = new ArrayList<GlobalIndex>();
      for (GlobalIndex index : announcement.indexes()) {
        List<Finding> duplicates = announcement.announce(index);
        if (duplicates.isEmpty()) {
          announced.add(index);
        } else {
          results.put(
              index.name(), new IndexBuild(index.name(), Outcome.DUPLICATES, 0, duplicates));
        }
      }
      return finish(announced);
    }
  }

  public List<IndexBuild> resume() {
    try (var _ = cluster.takeTurn()) {
      return finish(
          cluster.readModel().indexes().stream()
              .filter(index -> new Stages(cluster, index).earliest().isPresent())
              .toList());
    }
  }

  private List<IndexBuild> finish(List<GlobalIndex> indexes) {
    var unguarded = new LinkedHashMap<Stages, Long>();
    var filling = new ArrayList<Stages>();
    for (GlobalIndex index : indexes) {
      var stages = new Stages(cluster, index);
      Stage stage = stages.earliest().orElseThrow();
      if (stage == Stage.READY) {
        stop(stages, Outcome.READY);
      } else if (olderClients == OlderClients.ALLOW) {
        stop(stages, Outcome.PREPARED);
      } else {
        stages.takeOver();
        if (stage == Stage.ANNOUNCED) {
          unguarded.put(stages, stages.objections());
        } else {
          filling.add(stages);
        }
      }
    }
    if (!unguarded.isEmpty()) {
      cluster.progress().update("listening for clients that lack the index", 0, 0);
      cluster.pause(Node.LEASE);
    }
    unguarded.forEach((stages, objections) -> {
      if (olderClients != OlderClients.REFUSE && stages.objections() > objections) {
        stop(stages, Outcome.OLDER_CLIENTS_RUNNING);
      } else {
        stages.advanceTo(Stage.FILLING);
        filling.add(stages);
      }
    });
    filling.forEach(this::fill);
    return List.copyOf(results.values());
  }

  private void fill(Stages stages) {
    GlobalIndex index = stages.index();
    cluster.progress().update("guarding table " + index.table().name(), 0, 0);
    Parallel.forEach(cluster.nodes(), node -> new Guard(cluster, index, node).raise());
    cluster.refresh();
    IndexBuild result = new Backfill(cluster, stages).run();
    if (result.outcome() == Outcome.READY) {
      stages.advanceTo(Stage.READY);
    } else {
      // No lookup has relied on it, and the guard would refuse whoever mends the rows by hand.
      stages.announce();
      Parallel.forEach(cluster.nodes(), node -> new Guard(cluster, index, node).lower());
    }
    results.put(index.name(), result);
  }

  private void stop(Stages stages, Outcome outcome) {
    String name = stages.index().name();
    results.put(name, new IndexBuild(name, outcome, 0, List.of()));
  }
}
