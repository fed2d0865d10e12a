package io.shardsmith.admin.reshard;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.runtime.placement.RangeMap;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that a plan rests on, besides sizes. A plan holds for as long as this stays equal.
 *
 * @param ranges by group and in order, each as its own node reports it
 */
public record Layout(
    Members members, SortedMap<String, List<Range<Integer>>> ranges, Settings settings) {
  /** Asks every node. In the middle of a move, its tokens may have no owner or two. */
  static Layout read(AdminCluster cluster) {
    cluster.refresh();
    List<Node> nodes = cluster.nodes();
    List<MapStore.Report> reports = Parallel.map(nodes, node -> node.run(MapStore::report));
    var ranges = new TreeMap<String, List<Range<Integer>>>();
    for (int i = 0; i < nodes.size(); i++) {
      int node = nodes.get(i).number();
      reports
          .get(i)
          .ranges()
          .forEach((group, all) ->
              ranges
                  .computeIfAbsent(group, _ -> new ArrayList<>())
                  .addAll(Ranges.ownedBy(node, all)));
    }
    ranges.replaceAll((_, owned) -> Ranges.sorted(owned));
    return new Layout(
        reports.stream().map(MapStore.Report::members).max(Members.BY_VERSION).orElseThrow(),
        ranges,
        SettingsStore.read(nodes).inForce(ranges));
  }

  Layout requireOneOwnerEach() {
    ranges.forEach((group, owned) -> {
      if (RangeMap.covering(owned).isEmpty()) {
        throw new ClusterException(
            "the nodes disagree on who owns the tokens of %s; unless a move is running, run verify"
                .formatted(group));
      }
    });
    return this;
  }

  public static String nameOf(int node) {
    return "node-" + node;
  }

  /** The numbers of the active nodes. */
  public List<Integer> nodes() {
    return members.active().stream().map(Member::number).toList();
  }

  /** The numbers of the nodes that a command is adding, or was stopped while adding. */
  List<Integer> stillJoining() {
    return members.all().stream()
        .filter(member -> member.state() == Member.State.JOINING)
        .map(Member::number)
        .toList();
  }

  /** The number of the active node that a person means, by its name, number or address. */
  public int node(String typed) {
    String text = typed.strip();
    return members.active().stream()
        .filter(member ->
            member.name().equalsIgnoreCase(text)
                || member.name().equals("node-" + text)
                || member.address().equals(text))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "the cluster has no such node; it has "
                    + members.active().stream().map(Member::name).collect(joining(", "))))
        .number();
  }

  /** A group's ranges in order, of which each pin is one. */
  public List<Range<Integer>> rangesOf(String group) {
    return Range.overlay(requireNonNull(ranges.get(group)), pinsOf(group));
  }

  public List<Range<Integer>> pinsOf(String group) {
    return settings.pinsOf(group);
  }

  boolean ownsAny(int node) {
    return ranges.values().stream().flatMap(List::stream).anyMatch(it -> it.owner() == node);
  }
}
