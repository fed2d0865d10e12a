package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OnlineDdl;
import io.shardsmith.admin.move.dialect.Meter;
import io.shardsmith.admin.move.dialect.Rows;
import io.shardsmith.admin.move.dialect.Selection;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.EpochChange;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NamedLocks;
import io.shardsmith.runtime.catalog.NodeSchema;
import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.cluster.SchemaCreation;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.replication.ReplicaLog;
import io.shardsmith.runtime.transaction.Recovery;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Removes an active member that owns nothing. Every step can be repeated. */
final class Retirement {
  private static final Duration POLLING = Duration.ofMillis(200);
  private static final String DECISIONS = "shardsmith_decision";
  private static final String CLOSED = DECISIONS + "_closed";

  /** The tables that are read on the catalog, and that may be behind on other nodes. */
  private static final Set<String> OF_THE_CATALOG =
      Set.of(
          "shardsmith_object",
          "shardsmith_model",
          "shardsmith_global_index",
          "shardsmith_placement");

  private final AdminCluster cluster;
  private final Roster roster;
  private final Node node;
  private final List<Node> others;

  Retirement(AdminCluster cluster, Node node) {
    this.cluster = cluster;
    this.roster = new Roster(cluster);
    this.node = node;
    this.others = cluster.nodes().stream().filter(it -> it.number() != node.number()).toList();
  }

  void run() {
    if (others.isEmpty()) {
      throw new ClusterException(node.name() + " is the cluster's only node");
    }
    Fence fence = Fence.raise(cluster);
    new Mover(cluster).requireNonePending();
    requireOwnsNothing();
    boolean catalog = cluster.catalog().number() == node.number();
    Node heir = catalog ? others.getFirst() : cluster.catalog();
    // Under a lease, a client would go on reading replicated rows there that nobody keeps.
    new Leases(cluster, fence)
        .suspend(Set.of(node.number()), catalog ? Set.of(heir.number()) : Set.of());
    try (var _ = NamedLocks.take(cluster.catalog().endpoint(), SchemaCreation.LOCK)) {
      // Until the lock was taken, a client could have given it a share of a new group.
      requireOwnsNothing();
      stopDeciding();
      passOnIdCounts();
      report("removing it");
      Members members =
          roster
              .read()
              .withEach(it ->
                  it.withCatalog(it.number() == heir.number())
                      .withState(it.number() == node.number() ? Member.State.REMOVED : it.state()));
      if (catalog) {
        handOver(fence, heir, members);
      } else {
        fence.change(node, session -> Roster.store(session, members));
      }
      report("telling the other nodes");
      Roster.store(heir.endpoint(), members);
      Parallel.forEach(others, other -> Roster.store(other.endpoint(), members));
    }
    cluster.refresh();
  }

  /** Lets a node whose removal was interrupted decide distributed transactions again. */
  static void reopen(AdminCluster cluster, Node node) {
    if (node.run(NodeSchema::read).tables().containsKey(CLOSED)) {
      new OnlineDdl(cluster, node).run("alter table " + CLOSED + " rename to " + DECISIONS);
    }
  }

  private void requireOwnsNothing() {
    Preflight.ownRanges(cluster)
        .forEach((group, ranges) -> {
          if (ranges.stream().anyMatch(range -> range.owner() == node.number())) {
            throw new ClusterException(
                node.name() + " still owns part of " + group + "; move that first");
          }
        });
  }

  /**
   * A branch cannot be finished without the node that decides it, and a client that was paused may
   * yet begin to commit. Renaming the table waits for those that have begun, and fails the rest.
   */
  private void stopDeciding() {
    report("waiting for distributed transactions");
    var ddl = new OnlineDdl(cluster, node);
    do {
      reopen(cluster, node);
      Recovery recovery = cluster.recovery();
      while (isNeededByABranch()) {
        recovery.runOnce();
        cluster.pause(POLLING);
      }
      ddl.run("alter table " + DECISIONS + " rename to " + CLOSED);
    } while (isNeededByABranch());
  }

  private boolean isNeededByABranch() {
    return !Recovery.preparedOn(node).isEmpty()
        || others.stream()
            .flatMap(other -> Recovery.preparedOn(other).stream())
            .anyMatch(branch -> branch.decider() == node.number());
  }

  /** Its number is never used again, but it may be the last to know how far another has counted. */
  private void passOnIdCounts() {
    List<Map.Entry<Integer, Long>> counts =
        node.run(session ->
            session.list(
                BoundSql.system("select issuer, next_count from shardsmith_id"),
                row -> Map.entry(row.getInt(1), row.getLong(2))));
    for (Node witness : others) {
      witness.use(session ->
          counts.forEach(count -> {
            SystemTables.insertUnlessPresent(
                session,
                BoundSql.system("insert into shardsmith_id values (?, 0)", count.getKey()));
            session.update(
                BoundSql.system(
                    "update shardsmith_id set next_count = greatest(next_count, ?) where issuer = ?",
                    count.getValue(),
                    count.getKey()));
          }));
    }
  }

  /**
   * Replicated writes wait while every node reaches the end of the log, so the heir starts a new
   * one. The old catalog's commit is the moment of the change, and fails the writers that waited.
   */
  private void handOver(Fence fence, Node heir, Members members) {
    List<Selection> tables =
        node.run(session -> NodeCopy.tables(session, it -> OF_THE_CATALOG.contains(it.id())));
    Rows rows = Rows.of(cluster.vendor().dialect());
    node.use(from -> {
      rows.beginSnapshot(from);
      fence.write(
          heir,
          to -> {
            rows.delete(to, tables);
            rows.copy(from, to, tables, Meter.NONE);
          });
    });
    node.use(session -> {
      session.begin();
      long last = ReplicaLog.lock(session);
      Parallel.forEach(others, other -> cluster.catchUp(other, last));
      fence.require(session);
      Roster.store(session, members);
      MapStore.raiseEpoch(session, EpochChange.ALL);
      session.commit();
    });
  }

  private void report(String step) {
    cluster.progress().update(node.name() + ": " + step, 0, 0);
  }
}
