package io.shardsmith.runtime.cluster;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Who owns each token of each group, put together from what each node says of itself. */
public final class ShardMap {
  private final List<Owner> owners;
  private final Node catalog;
  private final IndexStages indexes;
  private final Map<Node, MapStore.Report> reports;
  private final Map<String, RangeMap<Owner>> groups = new HashMap<>();

  private ShardMap(List<Node> nodes, List<MapStore.Report> inNodeOrder) {
    var owners = new ArrayList<Owner>();
    var owned = new HashMap<String, List<Range<Owner>>>();
    reports = new HashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      MapStore.Report report = inNodeOrder.get(i);
      var owner = new Owner(nodes.get(i), report.epoch(), report.transfers());
      owners.add(owner);
      reports.put(owner.node(), report);
      report
          .ranges()
          .forEach((group, ranges) ->
              ranges.stream()
                  .filter(range -> range.owner() == owner.node().number())
                  .map(range -> range.ownedBy(owner))
                  .forEach(owned.computeIfAbsent(group, _ -> new ArrayList<>())::add));
    }
    owned.forEach(
        (name, ranges) -> RangeMap.covering(ranges).ifPresent(map -> groups.put(name, map)));
    this.owners = List.copyOf(owners);
    this.indexes = new IndexStages(inNodeOrder);
    this.catalog = nodes.stream().filter(Node::isCatalog).findFirst().orElseThrow();
  }

  static ShardMap read(List<Node> nodes) {
    return new ShardMap(nodes, Parallel.map(nodes, node -> reportOf(node, Watch.NONE)));
  }

  /** Reads the map again. A node that does not answer keeps its last report, and its epoch. */
  ShardMap reread(Watch watch) {
    List<Node> nodes = nodes();
    return new ShardMap(
        nodes,
        Parallel.map(
            nodes,
            node -> {
              try {
                return reportOf(node, watch.within(Node.LEASE));
              } catch (NodeUnavailableException | DeadlineExceededException _) {
                return requireNonNull(reports.get(node));
              }
            }));
  }

  /**
   * The owners of a group's tokens.
   *
   * @throws StaleMapException if the nodes' reports do not cover each of its tokens exactly once
   */
  public RangeMap<Owner> group(String name) {
    RangeMap<Owner> ranges = groups.get(name);
    if (ranges == null) {
      throw new StaleMapException("the nodes of " + name);
    }
    return ranges;
  }

  public IndexStages indexes() {
    return indexes;
  }

  /** Every node, in the order of their numbers. */
  public List<Owner> owners() {
    return owners;
  }

  public List<Node> nodes() {
    return owners.stream().map(Owner::node).toList();
  }

  public Owner catalog() {
    return owners.stream().filter(owner -> owner.node().equals(catalog)).findFirst().orElseThrow();
  }

  long epochOf(Node node) {
    return requireNonNull(reports.get(node)).epoch();
  }

  private static MapStore.Report reportOf(Node node, Watch watch) {
    try (Session session = node.endpoint().borrowForUpkeep(watch)) {
      return MapStore.report(session);
    }
  }
}
