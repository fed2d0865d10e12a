package io.shardsmith.sample.demo;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Status.NodeStatus;
import io.shardsmith.admin.Status.TokenRange;
import io.shardsmith.runtime.ClusterConfig;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.List;

/** Says what each node holds, and how much it is used. */
@Singleton
public final class Census {
  /**
   * One node, as the page draws it.
   *
   * @param share its part of all customers' keys, from 0 to 1
   * @param calls those that have visited it since the shop started
   */
  public record Node(String name, long rows, double share, long calls) {}

  private final Admin admin;
  private final Load load;

  Census(ClusterConfig config, Load load) {
    this.admin = Admin.open(config);
    this.load = load;
  }

  public List<Node> nodes() {
    return admin.status().nodes().stream()
        .map(it -> new Node(it.name(), it.size().rows(), shareOf(it), load.callsTo(it.name())))
        .toList();
  }

  @PreDestroy
  void close() {
    admin.close();
  }

  private static double shareOf(NodeStatus node) {
    return node.ranges().stream()
        .filter(range -> range.group().equals("customer"))
        .mapToDouble(TokenRange::share)
        .sum();
  }
}
