package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.catalog.IndexState;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.spi.schema.Model;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Acts in the background on what the leases bring, and does no I/O while they bring no news. */
final class Follower {
  private static final Duration PAUSE = Duration.ofMillis(250);

  private final Cluster cluster;
  private final Roster roster;
  private final Model model;
  private Map<Owner, Long> frozenSince = Map.of();

  Follower(Cluster cluster, Roster roster, Model model) {
    this.cluster = cluster;
    this.roster = roster;
    this.model = model;
  }

  void start() {
    cluster.background().repeat("following the shard map", PAUSE, this::look);
  }

  private void look() {
    ShardMap map = cluster.map();
    if (roster.active().stream().anyMatch(node -> node.isReachable() && !map.isCurrentOn(node))) {
      cluster.catchUp(map, Watch.NONE);
    }
    thawOverdueFreezes(cluster.map());
    object(cluster.map());
  }

  /** Tells the commands that wait for running clients of what this one cannot do. */
  private void object(ShardMap map) {
    Node catalog = map.catalog().node();
    for (IndexState unknown : map.indexes().unknownTo(model)) {
      on(catalog, unknown::object);
    }
    for (Member member : map.members().all()) {
      if (member.awaited() && roster.node(member.number()).filter(Node::isReachable).isEmpty()) {
        on(catalog, session -> Members.object(session, member));
      }
    }
  }

  /** A freeze can be undone at any time, so a wrong guess only costs its mover another try. */
  private void thawOverdueFreezes(ShardMap map) {
    Map<Owner, Long> before = frozenSince;
    frozenSince = new HashMap<>();
    map.freezes()
        .forEach((owner, frozen) -> {
          long since = before.getOrDefault(owner, System.nanoTime());
          frozenSince.put(owner, since);
          if (System.nanoTime() - since > Transfer.LONGEST_FREEZE.toNanos()) {
            on(
                owner.node(),
                session -> {
                  session.begin();
                  frozen.advance(session, Transfer.Stage.SENDING);
                  session.commit();
                });
          }
        });
  }

  private static void on(Node node, Consumer<Session> work) {
    try (Session session = node.endpoint().borrowForUpkeep(Watch.NONE.within(Node.LEASE))) {
      work.accept(session);
    }
  }
}
