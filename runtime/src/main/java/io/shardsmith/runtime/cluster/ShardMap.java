package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Who owns each token of each group, put together from what each node says of itself. */
public final class ShardMap {
  private final Members members;
  private final List<Owner> owners = new ArrayList<>();
  private final List<Node> nodes;
  private final Map<Owner, MapStore.Report> reports = new LinkedHashMap<>();
  private final List<Owner> silent = new ArrayList<>();
  private final Map<String, RangeMap<Owner>> groups = new HashMap<>();
  private final Owner catalog;
  private final IndexStages indexes;

  /** {@code standIn} gives a node that only fails, for tokens that a silent node may own. */
  ShardMap(
      Members members,
      List<Node> nodes,
      Map<String, List<Range<Integer>>> hints,
      UnaryOperator<Node> standIn) {
    this.members = members;
    this.nodes = nodes;
    for (Node node : nodes) {
      Optional<MapStore.Report> report = node.lastReport();
      Owner owner = report.map(it -> new Owner(node, it)).orElseGet(() -> Owner.unknown(node));
      owners.add(owner);
      report.ifPresent(it -> reports.put(owner, it));
      if (report.isEmpty() || !node.isReachable()) {
        silent.add(owner);
      }
    }
    var standIns = new LinkedHashMap<Integer, Owner>();
    silent.forEach(it -> standIns.put(it.node().number(), Owner.unknown(standIn.apply(it.node()))));
    var names = new HashSet<>(hints.keySet());
    reports.values().forEach(report -> names.addAll(report.ranges().keySet()));
    for (String name : names) {
      cover(name, hints.getOrDefault(name, List.of()), standIns)
          .ifPresent(map -> groups.put(name, map));
    }
    this.indexes = new IndexStages(List.copyOf(reports.values()));
    this.catalog = owners.stream().filter(it -> it.node().isCatalog()).findFirst().orElseThrow();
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

  /** Also those that are joining, and those that have left. */
  public Members members() {
    return members;
  }

  /** Every active node, in the order of their numbers. */
  public List<Owner> owners() {
    return owners;
  }

  public List<Node> nodes() {
    return nodes;
  }

  public Owner catalog() {
    return catalog;
  }

  /** For each answering node that refuses writes to tokens it is about to give away, that move. */
  public Map<Owner, Transfer> freezes() {
    var freezes = new HashMap<Owner, Transfer>();
    reports.forEach((owner, report) ->
        report.transfers().stream()
            .filter(it -> it.stage() == Transfer.Stage.FROZEN && owner.node().isReachable())
            .forEach(frozen -> freezes.put(owner, frozen)));
    return freezes;
  }

  /** Whether the node answered for this map, and has been heard to say nothing new since. */
  boolean isCurrentOn(Node node) {
    int position = nodes.indexOf(node);
    return position >= 0
        && !silent.contains(owners.get(position))
        && owners.get(position).epoch() == node.highestEpoch();
  }

  /**
   * Tokens that no answering node claims go to a silent node that last claimed them. The rest must
   * fail too, but a hint is no proof of ownership, so they go to a stand-in.
   */
  private Optional<RangeMap<Owner>> cover(
      String group, List<Range<Integer>> hints, Map<Integer, Owner> standIns) {
    List<Range<Owner>> claimed =
        claims(group, owners.stream().filter(owner -> !silent.contains(owner)).toList());
    if (silent.isEmpty()) {
      return RangeMap.covering(claimed);
    }
    Owner anyStandIn = standIns.values().iterator().next();
    List<Range<Owner>> ranges = Range.evenly(List.of(anyStandIn));
    var hinted = new ArrayList<Range<Owner>>();
    for (Range<Integer> hint : hints) {
      hinted.add(hint.ownedBy(standIns.getOrDefault(hint.owner(), anyStandIn)));
    }
    for (List<Range<Owner>> layer : List.of(hinted, claims(group, silent), claimed)) {
      ranges = Range.overlay(ranges, layer);
    }
    return RangeMap.covering(ranges);
  }

  private List<Range<Owner>> claims(String group, List<Owner> claimants) {
    var claims = new ArrayList<Range<Owner>>();
    for (Owner owner : claimants) {
      MapStore.Report report = reports.get(owner);
      if (report != null) {
        report
            .ranges()
            .getOrDefault(group, List.of())
            .forEach(range -> claims.add(range.ownedBy(owner)));
      }
    }
    return claims;
  }
}
