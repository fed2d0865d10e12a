package io.shardsmith.admin.move;

import static java.util.stream.Collectors.toMap;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.EpochChange;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Parallel;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Stops nodes from giving leases, so that clients check with them after every statement. */
final class Leases {
  /** Allows for clocks that run at different speeds. */
  static final Duration LONGEST = Node.LEASE.plus(Node.LEASE.dividedBy(50));

  /** A client that is only slow to connect stops objecting within so many leases. */
  private static final int MOST_WAITS = 4;

  private final AdminCluster cluster;
  private final Fence fence;

  Leases(AdminCluster cluster, Fence fence) {
    this.cluster = cluster;
    this.fence = fence;
  }

  /**
   * Returns once no lease from these nodes is left. Clients renew several times meanwhile, and
   * object each time if they cannot reach one of the {@code awaited}.
   */
  void suspend(Set<Integer> nodes, Set<Integer> awaited) {
    cluster.progress().update("waiting for leases to end", 0, 0);
    var roster = new Roster(cluster);
    roster.changeEach(member -> member.withAwaited(awaited.contains(member.number())));
    suspendOnly(nodes);
    Map<Integer, Long> before = awaited.stream().collect(toMap(number -> number, _ -> 0L));
    Optional<Integer> unreachable;
    int waits = 0;
    do {
      cluster.pause(LONGEST);
      Map<Integer, Long> earlier = before;
      Map<Integer, Long> now = objections(awaited);
      unreachable =
          awaited.stream().filter(it -> !Objects.equals(now.get(it), earlier.get(it))).findFirst();
      before = now;
    } while (unreachable.isPresent() && ++waits < MOST_WAITS);
    roster.changeEach(member -> member.withAwaited(false));
    if (unreachable.isPresent()) {
      suspendOnly(Set.of());
      throw new ClusterException(
          ("a running client cannot reach node-%d, so nothing was moved; let it reach the node's address,"
                  + " or give it ClusterConfig.withNewNodes if it brings its own DataSources")
              .formatted(unreachable.get()));
    }
  }

  /** All other nodes give leases again. */
  void suspendOnly(Set<Integer> nodes) {
    Parallel.forEach(
        cluster.nodes(),
        node ->
            fence.change(
                node,
                session -> {
                  boolean moving = nodes.contains(node.number());
                  BoundSql set =
                      BoundSql.system(
                          "update shardsmith_node set moving = ? where moving <> ?",
                          moving,
                          moving);
                  if (session.update(set) == 1) {
                    MapStore.raiseEpoch(session, EpochChange.NOTICE);
                  }
                }));
  }

  private Map<Integer, Long> objections(Set<Integer> awaited) {
    return cluster
        .catalog()
        .run(session ->
            awaited.stream().collect(toMap(it -> it, it -> Members.objections(session, it))));
  }
}
