package io.shardsmith.admin;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.build.IndexBuilder;
import io.shardsmith.admin.build.IndexRemoval;
import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.admin.status.Letters;
import io.shardsmith.admin.status.StatusReader;
import io.shardsmith.admin.verify.Verifier;
import io.shardsmith.runtime.ClusterConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Works on a live cluster, whose model it reads from the cluster itself.
 *
 * {@snippet :
 * try (Admin admin = Admin.open(ClusterConfig.ofUrls(anyNode))) {
 *   Verification result = admin.verify();
 * }
 * }
 */
public final class Admin implements AutoCloseable {
  private final AdminCluster cluster;

  private Admin(AdminCluster cluster) {
    this.cluster = cluster;
  }

  public static Admin open(ClusterConfig config) {
    return open(config, Progress.NONE);
  }

  /** Connects to every node, and tells {@code progress} how far long work has come. */
  public static Admin open(ClusterConfig config, Progress progress) {
    return new Admin(new AdminCluster(config, progress));
  }

  public Status status() {
    return new StatusReader(cluster).read();
  }

  /** The status of one global index, whose name may be in any case. */
  public Status.IndexStatus indexStatus(String name) {
    return new StatusReader(cluster).indexStatus(cluster.readModel().index(name));
  }

  /** Checks every row, index entry and replicated copy. Applications may go on writing. */
  public Verification verify() {
    return new Verifier(cluster).verify();
  }

  /** Mends what {@link #verify} finds wherever that loses no data, and then verifies. */
  public Repair repair() {
    return new Verifier(cluster).repair();
  }

  /**
   * Builds the global indexes that a model has and the cluster's tables lack, and stores the model.
   * After a failure, calling it again goes on from where it stopped.
   *
   * @param modelFile the {@code model.json} that the processor wrote
   * @throws InvalidModelException if the file cannot be read as a model
   */
  public List<IndexBuild> buildIndexes(Path modelFile, OlderClients olderClients) {
    return new IndexBuilder(cluster, olderClients).build(ModelFile.read(modelFile));
  }

  /** Goes on with every index that is still building. */
  public List<IndexBuild> resumeIndexes(OlderClients olderClients) {
    return new IndexBuilder(cluster, olderClients).resume();
  }

  /** Takes an index back to building, so that clients with and without it can run side by side. */
  public void retireIndex(String name) {
    new IndexRemoval(cluster, name).retire();
  }

  /**
   * Removes an index with its entries. A client that is running with it asks every node instead.
   */
  public void dropIndex(String name) {
    new IndexRemoval(cluster, name).drop();
  }

  /** Has a parked or failing message, or a saga's step, tried again by a running client. */
  public void retryMessage(UUID id) {
    new Letters(cluster).retry(id);
  }

  /** Has every parked message tried again, and returns how many there were. */
  public long retryParkedMessages() {
    return new Letters(cluster).retryParked();
  }

  /** The parked message with this id. */
  public OutboxStatus.Failure parkedMessage(UUID id) {
    return new Letters(cluster).parked(id);
  }

  /** Gives up on a parked message. Nothing else can be dropped, so a saga always ends. */
  public void dropMessage(UUID id) {
    new Letters(cluster).drop(id);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
