package io.shardsmith.admin.recovery;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;

/** Shuts every copy of a node out, and lets one take the node's place. */
final class Epochs {
  /** More than a lost original can have added to the last epoch that the other nodes noted. */
  private static final long LEAP = 1 << 20;

  private Epochs() {}

  /** The member with a least epoch that no existing copy of it has. */
  static Member pastEveryCopy(Member member, NodeState state) {
    return member.withLeastEpoch(Math.max(member.leastEpoch(), state.epoch()) + LEAP);
  }

  /** Gives a database its member's least epoch, in the session's transaction. */
  static void admit(Session session, Member member) {
    session.update(
        BoundSql.system(
            "update shardsmith_node set epoch = greatest(epoch, ?)", member.leastEpoch()));
    MapStore.raiseEpoch(session);
  }

  static void store(Session session, Members members) {
    session.begin();
    members.store(session);
    session.commit();
  }
}
