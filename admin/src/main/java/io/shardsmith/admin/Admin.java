package io.shardsmith.admin;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.adopt.Adoption;
import io.shardsmith.admin.adopt.Detachment;
import io.shardsmith.admin.adopt.Fence;
import io.shardsmith.admin.build.IndexBuilder;
import io.shardsmith.admin.build.IndexRemoval;
import io.shardsmith.admin.migrate.Migrator;
import io.shardsmith.admin.model.ModelFile;
import io.shardsmith.admin.recovery.NodeReplacement;
import io.shardsmith.admin.reshard.Lookout;
import io.shardsmith.admin.reshard.Resharding;
import io.shardsmith.admin.status.Letters;
import io.shardsmith.admin.status.LoadReader;
import io.shardsmith.admin.status.StatusReader;
import io.shardsmith.admin.tenant.Eraser;
import io.shardsmith.admin.tenant.Exporter;
import io.shardsmith.admin.verify.Verifier;
import io.shardsmith.runtime.ClusterConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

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

  /** Lists how a plain database differs from a model, with the migration. It only reads. */
  public static Survey survey(ClusterConfig database, Path modelFile) {
    return Adoption.survey(database, modelFile);
  }

  /**
   * Makes a plain database the first node of a cluster, while it serves. Clients can start once it
   * returns. After a failure, calling it again goes on from where it stopped.
   *
   * @throws io.shardsmith.runtime.ClusterException if the {@linkplain #survey survey} finds a
   *     difference; nothing is changed then
   */
  public static AdoptionProgress adopt(ClusterConfig database, Path modelFile, Progress progress) {
    return Adoption.adopt(database, ModelFile.read(modelFile), progress);
  }

  /** Gives tokens and entries to the rows that writers which do not use Shardsmith have changed. */
  public AdoptionProgress catchUpWithOtherWriters() {
    return new Adoption(cluster).catchUp();
  }

  /** What {@link #fenceOtherWriters} would do, in lines for a person. */
  public List<String> fencePlan() {
    return new Fence(cluster).plan();
  }

  /** Ends an adoption: the database refuses other writers, and nodes can be added. */
  public AdoptionProgress fenceOtherWriters() {
    return new Fence(cluster).raise();
  }

  /** Runs Flyway on each node in turn, and stops at the first script that fails. */
  public SchemaVersions migrate(Migrations migrations) {
    return new Migrator(cluster, migrations).run();
  }

  /** Where each node stands with these migrations. It only reads. */
  public SchemaVersions schemaVersions(Migrations migrations) {
    return new Migrator(cluster, migrations).versions();
  }

  /** What {@link #detach} would do, in lines for a person. */
  public List<String> detachPlan() {
    return new Detachment(cluster).plan();
  }

  /** Makes the only node a plain database, and closes this object. */
  public void detach() {
    new Detachment(cluster).run();
    close();
  }

  public Status status() {
    return new StatusReader(cluster).read(false);
  }

  /** As {@link #status}, with the values of the hot keys, which may be personal data. */
  public Status statusWithKeyValues() {
    return new StatusReader(cluster).read(true);
  }

  /** The hot nodes and keys. It reads a few rows from each node, so it may be called often. */
  public Load load() {
    return new LoadReader(cluster, cluster.readModel(), false).read();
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

  /** Why each node that is down or refused cannot be used, by its name. Empty if all is well. */
  public Map<String, String> outages() {
    return cluster.outages();
  }

  /** Says what {@link #replaceNode} would do, or throws its refusal. It changes nothing. */
  public Replacement checkReplacement(String node, String url) {
    try (var replacement = new NodeReplacement(cluster, node, url)) {
      return replacement.check();
    }
  }

  /**
   * Points the cluster and its running clients at a node's promoted replica, restored copy or new
   * address. It refuses a database that is not that node, and works while the node is down.
   *
   * @param directUrl the same database without a pooler, for moves
   */
  public Replacement replaceNode(String node, String url, @Nullable String directUrl) {
    try (var replacement = new NodeReplacement(cluster, node, url)) {
      return replacement.run(directUrl);
    }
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

  /** Measures the cluster and plans a change, for someone to approve. It changes nothing. */
  public Proposal propose(Change change) {
    return new Resharding(cluster).propose(change);
  }

  /** Plans a change and makes it, while applications go on. Returns what it did. */
  public Plan apply(Change change, Throttle throttle) {
    return new Resharding(cluster).apply(change, throttle);
  }

  /** Makes a blank database a node, and gives it its share. */
  public Plan addNode(String url) {
    return apply(new Change.AddNode(url), Throttle.NONE);
  }

  /** Empties a node, such as {@code node-3}, and takes it out of the cluster. */
  public Plan removeNode(String node) {
    return apply(new Change.RemoveNode(node), Throttle.NONE);
  }

  /** Gives each node its share. */
  public Plan rebalance() {
    return apply(new Change.Rebalance(), Throttle.NONE);
  }

  /** Starts a new range at a key, and moves it to a node. */
  public Plan split(TenantKey at, String to) {
    return apply(new Change.Split(Point.of(at), to), Throttle.NONE);
  }

  /** Joins the range that holds a key to the one before it. */
  public Plan merge(TenantKey at) {
    return apply(new Change.Merge(Point.of(at)), Throttle.NONE);
  }

  /** Moves a key to a node, and keeps it there. */
  public Plan pin(TenantKey key, String node) {
    return apply(new Change.Pin(Point.of(key), node, false), Throttle.NONE);
  }

  /** Returns a pinned key to the range around it. */
  public Plan unpin(TenantKey key) {
    return apply(new Change.Unpin(Point.of(key)), Throttle.NONE);
  }

  /** A watcher that holds nodes to these limits. */
  public Watcher watcher(Watcher.Limits limits) {
    return new Lookout(cluster, limits, this::load);
  }

  /** Finishes a change that was stopped. Returns false if there is none. */
  public boolean resumeMoves(Throttle throttle) {
    return new Resharding(cluster).resume(throttle);
  }

  /**
   * Gives up a change that was stopped. Ranges that have flipped stay on their new nodes. Returns
   * false if there is none.
   */
  public boolean abortMoves() {
    return new Resharding(cluster).abort();
  }

  /**
   * Writes all rows of one key, from one snapshot of its node, in constant memory.
   *
   * @param target a new file or, for CSV, a new folder; it appears only once it is complete
   */
  public Export export(TenantKey key, Export.Format format, Path target) {
    return new Exporter(cluster, key).write(format, target);
  }

  /** Counts what {@link #erase} would remove. */
  public Erasure planErasure(TenantKey key) {
    return new Eraser(cluster, key).plan();
  }

  /**
   * Deletes all rows of one key, with their index entries, and the undelivered messages from the
   * key and to it. After a failure, call it again.
   */
  public Erasure erase(TenantKey key) {
    return new Eraser(cluster, key).erase();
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

  /** Spreads the rows of a saltable key over the nodes. */
  public Plan salt(TenantKey key) {
    return apply(new Change.Salt(Point.of(key), List.of()), Throttle.NONE);
  }

  /** Brings the rows of a salted key back to one node. */
  public Plan unsalt(TenantKey key) {
    return apply(new Change.Unsalt(Point.of(key)), Throttle.NONE);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
