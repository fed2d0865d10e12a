package io.shardsmith.admin.migrate;

import io.shardsmith.admin.Migrations;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.SchemaVersions;
import io.shardsmith.admin.SchemaVersions.Failure;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.build.IndexBuilder;
import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.spi.schema.Model;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Migrates one node after another, so that a faulty script fails on one alone. Each node has its
 * own history, so the next run goes on from wherever this one stopped.
 */
public final class Migrator {
  private final AdminCluster cluster;
  private final Migrations migrations;

  public Migrator(AdminCluster cluster, Migrations migrations) {
    this.cluster = cluster;
    this.migrations = migrations;
    if (!Files.isDirectory(migrations.folder())) {
      throw new IllegalArgumentException("the folder of migrations does not exist");
    }
  }

  /** Changes nothing. */
  public SchemaVersions versions() {
    List<NodeMigrator> nodes = nodes();
    Failure failure =
        nodes.stream().flatMap(node -> node.earlierFailure().stream()).findFirst().orElse(null);
    return report(nodes, failure, List.of());
  }

  public SchemaVersions run() {
    Optional<Model> model = Optional.ofNullable(migrations.model()).map(ModelFile::read);
    try (var _ = cluster.takeTurn()) {
      cluster.refresh();
      new Mover(cluster).requireFixedLayout();
      List<NodeMigrator> nodes = nodes();
      for (NodeMigrator node : nodes) {
        Optional<Failure> earlier = node.earlierFailure();
        if (earlier.isPresent() && !migrations.retryFailed()) {
          return report(nodes, earlier.get(), List.of());
        }
        earlier.ifPresent(_ -> node.forgetFailure());
      }
      nodes.forEach(NodeMigrator::validate);
      nodes.stream()
          .flatMap(node -> node.pendingFiles().stream())
          .distinct()
          .forEach(new KeyAssignments(cluster)::requireNoneIn);
      for (NodeMigrator node : nodes) {
        Optional<Failure> failure = node.migrate();
        if (failure.isPresent()) {
          return report(nodes, failure.get(), List.of());
        }
      }
      return report(nodes, null, model.map(this::accept).orElse(List.of()));
    }
  }

  /**
   * Does all that a client with this model needs to start, and returns the indexes left to fill.
   */
  private List<String> accept(Model model) {
    List<String> building = new IndexBuilder(cluster, OlderClients.ALLOW).prepare(model);
    for (Node node : cluster.nodes()) {
      Set<String> tables = node.run(NodeSchema::read).tables().keySet();
      model.localIndexes().stream()
          .filter(index -> tables.contains(index.table().name()))
          .forEach(new OnlineDdl(cluster, node)::createIndex);
    }
    try (var client = new Cluster(cluster.config(), model)) {
      client.createSchema();
    }
    return building;
  }

  private List<NodeMigrator> nodes() {
    return cluster.nodes().stream()
        .map(node -> new NodeMigrator(cluster, node, migrations))
        .toList();
  }

  private static SchemaVersions report(
      List<NodeMigrator> nodes, @Nullable Failure failure, List<String> building) {
    return new SchemaVersions(
        nodes.stream().map(NodeMigrator::version).toList(), failure, building);
  }
}
