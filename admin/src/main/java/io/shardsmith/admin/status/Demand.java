package io.shardsmith.admin.status;

import io.shardsmith.runtime.load.LoadReport.KeyRate;
import io.shardsmith.runtime.load.LoadReport.Rates;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The reads, or the writes, of all clients together. */
final class Demand {
  private static final double HOT_NODE = 1.3;
  private static final double HOT_KEY = 0.25;

  /** Fewer operations in a second burden no node, and may be chance. */
  private static final double LEAST_RATE = 10;

  private static final int MOST_KEYS = 20;

  private final Map<String, Double> byNode = new LinkedHashMap<>();
  private final Map<List<Object>, KeyRate> byKey = new HashMap<>();

  Demand(List<String> nodes, List<Rates> clients) {
    nodes.forEach(node -> byNode.put(node, 0.0));
    for (Rates client : clients) {
      byNode.replaceAll((node, sum) -> sum + client.byNode().getOrDefault(node, 0.0));
      client
          .byKey()
          .forEach(key -> byKey.merge(List.of(key.group(), key.token()), key, Demand::sum));
    }
  }

  List<String> nodes() {
    return List.copyOf(byNode.keySet());
  }

  double on(String node) {
    return byNode.getOrDefault(node, 0.0);
  }

  double total() {
    return byNode.values().stream().mapToDouble(rate -> rate).sum();
  }

  boolean isHot(String node) {
    return on(node) > HOT_NODE * mean() && on(node) - mean() >= LEAST_RATE;
  }

  /** The busiest first. */
  List<KeyRate> hotKeys() {
    double least = Math.max(LEAST_RATE, HOT_KEY * mean());
    return byKey.values().stream()
        .filter(key -> key.perSecond() >= least)
        .sorted(Comparator.comparingDouble(KeyRate::perSecond).reversed())
        .limit(MOST_KEYS)
        .toList();
  }

  private double mean() {
    return total() / byNode.size();
  }

  private static KeyRate sum(KeyRate one, KeyRate other) {
    return new KeyRate(
        one.group(),
        one.token(),
        one.perSecond() + other.perSecond(),
        one.value().length > 0 ? one.value() : other.value());
  }
}
