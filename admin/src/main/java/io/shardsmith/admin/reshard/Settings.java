package io.shardsmith.admin.reshard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.admin.Planner;
import io.shardsmith.admin.plan.Ranges;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.placement.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What operators have told the planners. Clients never read it.
 *
 * @param weights by node, of those that are not 1
 * @param pins by group, each with the node that it is pinned to
 * @param leaving the node to retire once the moves under way have emptied it
 */
record Settings(
    Planner planner,
    Map<Integer, Double> weights,
    Map<String, List<Range<Integer>>> pins,
    OptionalInt leaving) {
  static final Settings DEFAULT =
      new Settings(Planner.LEAST_MOVEMENT, Map.of(), Map.of(), OptionalInt.empty());

  private static final double LEAST_WEIGHT = 0.01;
  private static final double MOST_WEIGHT = 100;

  double weightOf(int node) {
    return weights.getOrDefault(node, 1.0);
  }

  List<Range<Integer>> pinsOf(String group) {
    return pins.getOrDefault(group, List.of());
  }

  Settings withPlanner(Planner other) {
    return new Settings(other, weights, pins, leaving);
  }

  Settings withWeight(int node, double weight) {
    if (weight != 0 && !(weight >= LEAST_WEIGHT && weight <= MOST_WEIGHT)) {
      throw new IllegalArgumentException("a weight is 0, or from 0.01 to 100");
    }
    var changed = new HashMap<>(weights);
    changed.put(node, Math.abs(weight));
    changed.remove(node, 1.0);
    return new Settings(planner, changed, pins, leaving);
  }

  Settings withPins(String group, List<Range<Integer>> ranges) {
    var changed = new HashMap<>(pins);
    changed.put(group, List.copyOf(ranges));
    changed.remove(group, List.of());
    return new Settings(planner, weights, changed, leaving);
  }

  Settings withLeaving(OptionalInt node) {
    return new Settings(planner, weights, pins, node);
  }

  /**
   * Keeps the pins whose nodes own them. A pin is stored before its move, so this is what makes it
   * take effect with the flip, and lapse if the move is aborted.
   */
  Settings inForce(Map<String, List<Range<Integer>>> ranges) {
    Settings inForce = this;
    for (String group : pins.keySet()) {
      var owned = new TreeMap<Long, Range<Integer>>();
      Ranges.joined(ranges.getOrDefault(group, List.of())).forEach(it -> owned.put(it.first(), it));
      List<Range<Integer>> kept =
          pinsOf(group).stream().filter(pin -> holds(owned.floorEntry(pin.first()), pin)).toList();
      inForce = inForce.withPins(group, Range.overlay(List.of(), kept));
    }
    return inForce;
  }

  /** A stored format: one setting to a line, as words. */
  byte[] encode() {
    var lines = new StringJoiner("\n").add("planner " + planner);
    weights.forEach((node, weight) -> lines.add("weight " + node + " " + weight));
    pins.forEach((group, ranges) ->
        ranges.forEach(pin ->
            lines.add("pin " + pin.first() + " " + pin.last() + " " + pin.owner() + " " + group)));
    leaving.ifPresent(node -> lines.add("leaving " + node));
    return lines.toString().getBytes(UTF_8);
  }

  static Settings decode(byte[] content) {
    Settings read = DEFAULT;
    var pins = new HashMap<String, List<Range<Integer>>>();
    for (String line : new String(content, UTF_8).lines().toList()) {
      String[] words = line.split(" ", 5);
      switch (words[0]) {
        case "planner" -> read = read.withPlanner(Planner.parse(words[1]));
        case "weight" ->
            read = read.withWeight(Integer.parseInt(words[1]), Double.parseDouble(words[2]));
        case "leaving" -> read = read.withLeaving(OptionalInt.of(Integer.parseInt(words[1])));
        case "pin" ->
            pins.computeIfAbsent(words[4], _ -> new ArrayList<>())
                .add(
                    new Range<>(
                        Long.parseLong(words[1]),
                        Long.parseLong(words[2]),
                        Integer.valueOf(words[3])));
        default ->
            throw new ClusterException(
                "shardsmith_placement has a setting that this release lacks; upgrade Shardsmith");
      }
    }
    return new Settings(read.planner, read.weights, pins, read.leaving);
  }

  private static boolean holds(
      Map.@Nullable Entry<Long, Range<Integer>> owned, Range<Integer> pin) {
    return owned != null
        && owned.getValue().contains(pin.last())
        && owned.getValue().owner().equals(pin.owner());
  }
}
