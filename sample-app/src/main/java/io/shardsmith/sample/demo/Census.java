package io.shardsmith.sample.demo;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Status;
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
   * @param hotKey whether one of its keys takes much of the cluster's load
   * @param calls those that have visited it since the shop started
   */
  public record Node(String name, long rows, double share, boolean hotKey, long calls) {}

  private final Admin admin;
  private final CallCounts calls;

  Census(ClusterConfig config, CallCounts calls) {
    this.admin = Admin.open(config);
    this.calls = calls;
  }

  public List<Node> nodes() {
    Status status = admin.status();
    return status.nodes().stream().map(node -> describe(node, status)).toList();
  }

  @PreDestroy
  void close() {
    admin.close();
  }

  private Node describe(NodeStatus node, Status status) {
    double share =
        node.ranges().stream()
            .filter(range -> range.group().equals("customer"))
            .mapToDouble(TokenRange::share)
            .sum();
    boolean hotKey =
        status.load().hotKeys().stream().anyMatch(key -> key.nodes().contains(node.name()));
    return new Node(node.name(), node.size().rows(), share, hotKey, calls.to(node.name()));
  }
}
