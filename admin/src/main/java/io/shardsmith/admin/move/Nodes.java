package io.shardsmith.admin.move;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.access.OtherWriters;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.vendor.Vendor;
import org.jspecify.annotations.Nullable;

/** Adds nodes and removes them. The caller holds {@link AdminCluster#takeTurn}. */
public final class Nodes {
  private final AdminCluster cluster;

  public Nodes(AdminCluster cluster) {
    this.cluster = cluster;
  }

  /** Refuses a database that could not {@link #join}, and changes nothing. */
  public void check(String url) {
    try (Endpoint endpoint = connect(url)) {
      new Joining(cluster, endpoint).findMember();
    }
  }

  /** Makes a blank database a member that owns nothing, and returns its number. Repeatable. */
  public int join(String url, @Nullable String directAddress) {
    try (Endpoint endpoint = connect(url)) {
      return new Joining(cluster, endpoint)
          .run(directAddress == null ? null : cluster.vendor().addressOf(directAddress));
    }
  }

  /**
   * Removes a member that owns nothing, and hands the catalog over if it is that. One that never
   * finished joining need not be reachable. Repeatable.
   */
  public void retire(int number) {
    cluster.refresh();
    var roster = new Roster(cluster);
    Members members = roster.read();
    Member member =
        members
            .find(number)
            .orElseThrow(() -> new IllegalArgumentException("the cluster has no node-" + number));
    switch (member.state()) {
      case JOINING -> roster.publish(members.with(member.withState(Member.State.REMOVED)));
      case REMOVED -> roster.publish(members);
      case ACTIVE -> new Retirement(cluster, Site.nodeOf(cluster, number)).run();
    }
  }

  private Endpoint connect(String url) {
    OtherWriters.requireFenced(cluster, "add a node");
    if (Vendor.ofUrl(url).filter(it -> it.dialect() == cluster.vendor().dialect()).isEmpty()) {
      throw new ClusterException(
          "the new node's URL is not for " + cluster.vendor() + ", as the cluster's are");
    }
    return cluster.connect("the new node", url);
  }
}
