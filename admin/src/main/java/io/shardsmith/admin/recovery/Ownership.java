package io.shardsmith.admin.recovery;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out who owns each token, when some nodes remember an earlier time than the others. */
public final class Ownership {
  private final Map<Integer, MapStore.Report> reports;
  private final Map<Integer, Long> vintages;
  private final Set<Integer> restored;
  private final Map<String, List<Range<Integer>>> map = new TreeMap<>();

  /** Takes every node's report, and each restored one's {@link Vintage}, by its number. */
  Ownership(Map<Integer, MapStore.Report> reports, Map<Integer, Long> vintages) {
    this.reports = reports;
    this.vintages = vintages;
    this.restored = vintages.keySet();
    reports.values().stream()
        .flatMap(report -> report.ranges().keySet().stream())
        .distinct()
        .forEach(group -> map.put(group, decide(group)));
  }

  /** Each group's ranges, which cover its tokens once. */
  Map<String, List<Range<Integer>>> map() {
    return map;
  }

  /** By group, the ranges that a node may hold rows of, and that are another node's. */
  public Map<String, List<Range<Integer>>> outdated(int node) {
    return byGroup(group -> {
      List<Range<Integer>> moving =
          transfers(node, group).flatMap(transfer -> transfer.ranges().stream()).toList();
      return without(Range.overlay(claimed(node, group), moving), owned(node, group));
    });
  }

  /** By group, the ranges that a node now owns, and has no whole copy of. */
  public Map<String, List<Range<Integer>>> missing(int node) {
    return byGroup(group -> {
      // A node that is up to date has all that it was sent, once the source has given it.
      List<Range<Integer>> received =
          transfers(node, group)
              .filter(transfer -> transfer.target() == node && !restored.contains(node))
              .flatMap(transfer -> transfer.ranges().stream())
              .toList();
      return without(owned(node, group), Range.overlay(claimed(node, group), received));
    });
  }

  /** Each layer overrides those before it. */
  private List<Range<Integer>> decide(String group) {
    List<Integer> oldestFirst =
        reports.keySet().stream()
            .sorted(
                Comparator.comparingLong(
                    node -> vintages.getOrDefault(node, report(node).members().version())))
            .toList();
    List<Integer> current = oldestFirst.stream().filter(it -> !restored.contains(it)).toList();
    var layers = new ArrayList<List<Range<Integer>>>();
    layers.add(Range.evenly(List.of(Collections.min(restored))));
    for (int node : current) {
      layers.add(ranges(node, group).stream().filter(it -> restored.contains(it.owner())).toList());
    }
    // A restored node keeps what its backup has, and of two the later wins.
    oldestFirst.stream().filter(restored::contains).forEach(it -> layers.add(claimed(it, group)));
    for (int node : oldestFirst) {
      // A target takes before the version rises, so its backup can tie with the source's.
      transfers(node, group)
          .filter(transfer -> transfer.stage() == Transfer.Stage.TAKEN && restored.contains(node))
          .filter(taken -> Objects.equals(vintages.get(node), vintages.get(taken.source())))
          .forEach(taken -> layers.add(taken.ranges()));
    }
    for (int node : current) {
      // What was given to a node that has lost it goes back to the source, which may still hold it.
      transfers(node, group)
          .filter(transfer -> transfer.stage() == Transfer.Stage.GIVEN)
          .forEach(given ->
              layers.add(
                  given.ranges().stream()
                      .map(it -> restored.contains(given.target()) ? it.ownedBy(node) : it)
                      .toList()));
    }
    current.forEach(node -> layers.add(claimed(node, group)));
    return layers.stream().reduce(List.of(), Range::overlay);
  }

  private Map<String, List<Range<Integer>>> byGroup(Function<String, List<Range<Integer>>> ranges) {
    var found = new TreeMap<String, List<Range<Integer>>>();
    map.keySet().forEach(group -> found.put(group, ranges.apply(group)));
    found.values().removeIf(List::isEmpty);
    return found;
  }

  private List<Range<Integer>> owned(int node, String group) {
    return requireNonNull(map.get(group)).stream().filter(it -> it.owner() == node).toList();
  }

  private List<Range<Integer>> claimed(int node, String group) {
    return ranges(node, group).stream().filter(it -> it.owner() == node).toList();
  }

  private List<Range<Integer>> ranges(int node, String group) {
    return report(node).ranges().getOrDefault(group, List.of());
  }

  private Stream<Transfer> transfers(int node, String group) {
    return report(node).transfers().stream().filter(it -> it.group().equals(group));
  }

  private MapStore.Report report(int node) {
    return requireNonNull(reports.get(node));
  }

  private static List<Range<Integer>> without(List<Range<Integer>> all, List<Range<Integer>> some) {
    int nobody = 0;
    return Range.overlay(all, some.stream().map(it -> it.ownedBy(nobody)).toList()).stream()
        .filter(it -> it.owner() != nobody)
        .toList();
  }
}
