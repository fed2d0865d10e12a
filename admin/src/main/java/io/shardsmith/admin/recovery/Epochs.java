package io.shardsmith.admin.recovery;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.Collection;

/** Tells an older copy of a node from the node, and lets a copy take the node's place. */
final class Epochs {
  /** More than a lost original can have added to the last epoch that the other nodes noted. */
  private static final long LEAP = 1 << 20;

  private Epochs() {}

  /**
   * Whether a node contradicts the others: it lacks a move, is in one that they have ended, or is a
   * catalog that lacks replicated writes.
   *
   * @param others as they were before {@code state} was read
   * @param all whether no other node is left out, such as the other end of its move
   */
  static boolean isBehind(Member member, NodeState state, Collection<NodeState> others, boolean all) {
    return state.epoch() < member.leastEpoch()
        || (state.moving() && all && !others.isEmpty() && others.stream().noneMatch(NodeState::moving))
        || (member.catalog()
            && others.stream().anyMatch(it -> it.replicated() > state.replicated()));
  }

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
