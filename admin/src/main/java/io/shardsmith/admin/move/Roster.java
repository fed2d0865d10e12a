package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Changes the list of members, on the catalog first. The caller holds the turn. */
public final class Roster {
  private final AdminCluster cluster;

  public Roster(AdminCluster cluster) {
    this.cluster = cluster;
  }

  /** The newest, which a node that has just been removed may be the only one to have. */
  public Members read() {
    var copies = new ArrayList<>(Parallel.map(cluster.nodes(), node -> node.run(Members::read)));
    copies.add(cluster.map().members());
    return Collections.max(copies, Members.BY_VERSION);
  }

  public void changeEach(UnaryOperator<Member> change) {
    publish(read().withEach(change));
  }

  public void publish(Members members) {
    Node catalog = cluster.catalog();
    List<Node> nodes = cluster.nodes();
    store(catalog.endpoint(), members);
    Parallel.forEach(nodes, node -> store(node.endpoint(), members));
  }

  static void store(Endpoint endpoint, Members members) {
    try (Session session = endpoint.borrow(Watch.NONE)) {
      session.begin();
      store(session, members);
      session.commit();
    }
  }

  static void store(Session transaction, Members members) {
    if (!members.store(transaction) && !Members.read(transaction).equals(members)) {
      throw overtaken();
    }
  }

  /** Stops a command that lost its turn while it was paused. */
  static void requireStill(Members members, Member member) {
    if (!members.find(member.number()).map(Member::state).equals(Optional.of(member.state()))) {
      throw overtaken();
    }
  }

  private static ClusterException overtaken() {
    return new ClusterException("another command has changed the members, so this one has stopped");
  }
}
