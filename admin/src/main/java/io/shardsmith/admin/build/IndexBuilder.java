package io.shardsmith.admin.build;

import io.shardsmith.admin.Finding;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.IndexBuild.Outcome;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OtherWriters;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.IndexState.Stage;
import io.shardsmith.runtime.catalog.StoredObject;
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
      requireSettled();
      return announceAndFinish(model);
    }
  }

  /**
   * Announces the new indexes of tables that are in use, and returns the names of all that are not
   * ready. The caller holds the turn.
   */
  public List<String> prepare(Model model) {
    List<StoredObject> stored = cluster.catalog().run(StoredObject::readAll);
    List<GlobalIndex> inUse =
        model.globalIndexes().stream()
            .filter(index -> stored.contains(StoredObject.of(index.table())))
            .toList();
    if (inUse.stream().allMatch(index -> stored.contains(StoredObject.of(index)))) {
      return inUse.stream()
          .filter(index -> new Stages(cluster, index).earliest().orElse(null) == Stage.ANNOUNCED)
          .map(GlobalIndex::name)
          .toList();
    }
    OtherWriters.requireFenced(cluster, "add a global index");
    List<IndexBuild> builds = announceAndFinish(model);
    for (IndexBuild build : builds) {
      if (build.outcome() == Outcome.DUPLICATES) {
        throw new ClusterException(
            "the nodes are migrated, but rows share a term of %s; build-index --model lists them"
                .formatted(build.index()));
      }
    }
    return builds.stream()
        .filter(it -> it.outcome() != Outcome.READY)
        .map(IndexBuild::index)
        .toList();
  }

  public List<IndexBuild> resume() {
    try (var _ = cluster.takeTurn()) {
      requireSettled();
      return finish(
          cluster.readModel().indexes().stream()
              .filter(index -> new Stages(cluster, index).earliest().isPresent())
              .toList());
    }
  }

  private void requireSettled() {
    OtherWriters.requireFenced(cluster, "build an index");
    new Mover(cluster).requireNonePending();
  }

  private List<IndexBuild> announceAndFinish(Model model) {
    var announcement = new Announcement(cluster, model);
    announcement.acceptModel();
    var announced = new ArrayList<GlobalIndex>();
    for (GlobalIndex index : announcement.indexes()) {
      List<Finding> duplicates = announcement.announce(index);
      if (duplicates.isEmpty()) {
        announced.add(index);
      } else {
        results.put(index.name(), new IndexBuild(index.name(), Outcome.DUPLICATES, 0, duplicates));
      }
    }
    return finish(announced);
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
      stages.withdraw();
      Parallel.forEach(cluster.nodes(), node -> new Guard(cluster, index, node).lower());
    }
    results.put(index.name(), result);
  }

  private void stop(Stages stages, Outcome outcome) {
    String name = stages.index().name();
    results.put(name, new IndexBuild(name, outcome, 0, List.of()));
  }
}
