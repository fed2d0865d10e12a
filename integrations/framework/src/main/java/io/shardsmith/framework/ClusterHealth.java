package io.shardsmith.framework;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.NodeHealth;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a health endpoint says of some databases. It is what their clients already know, so a probe
 * never waits for a node.
 *
 * @param details by database: each node's state, or an error
 */
public record ClusterHealth(Status status, Map<String, Map<String, String>> details) {
  /** From best to worst. */
  public enum Status {
    UP,

    /** Every instance loses the same node, and taking them all out of service would help no key. */
    DEGRADED,

    /** No node of a database answers, or its schema is missing. */
    DOWN
  }

  public static ClusterHealth of(Collection<? extends Database> databases) {
    Status worst = Status.UP;
    var details = new LinkedHashMap<String, Map<String, String>>();
    for (Database database : databases) {
      var nodes = new LinkedHashMap<String, String>();
      details.put(DatabaseType.ofGenerated(database.getClass()).name(), nodes);
      worst = Collections.max(List.of(worst, check(database, nodes)));
    }
    return new ClusterHealth(worst, details);
  }

  private static Status check(Database database, Map<String, String> details) {
    List<NodeHealth> nodes;
    try {
      nodes = database.health();
    } catch (ClusterException e) {
      details.put("error", String.valueOf(e.getMessage()));
      return Status.DOWN;
    }
    nodes.forEach(node -> details.put(node.node(), node.up() ? "UP" : "DOWN"));
    long up = nodes.stream().filter(NodeHealth::up).count();
    return up == 0 ? Status.DOWN : up < nodes.size() ? Status.DEGRADED : Status.UP;
  }
}
