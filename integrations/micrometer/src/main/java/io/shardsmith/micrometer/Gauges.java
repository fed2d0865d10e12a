package io.shardsmith.micrometer;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Lag;
import io.shardsmith.runtime.NodeHealth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/** One database's gauges in one registry. A value that is not known is NaN. */
final class Gauges {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Database database;
  private final MeterRegistry registry;
  private final Tags common;
  private final Map<Tags, List<Meter>> ofNodes = new HashMap<>();
  private final Map<Tags, List<Meter>> ofLags = new HashMap<>();
  private boolean removed;
  private volatile Map<Tags, Lag> lags = Map.of();

  Gauges(Database database, MeterRegistry registry, Tags common) {
    this.database = database;
    this.registry = registry;
    this.common = common;
  }

  /** Follows the nodes and replicas that have come and gone. Their values are always current. */
  synchronized void findNodes() {
    if (removed) {
      return;
    }
    var present = new HashMap<Tags, Supplier<List<Meter>>>();
    for (NodeHealth node : database.health()) {
      Tags tags = common.and("node", node.node());
      present.put(tags, () -> nodeGauges(node, tags));
      for (NodeHealth.Replica replica : node.replicas()) {
        Tags own = tags.and("replica", replica.name());
        present.put(own, () -> List.of(replicaGauge(node.node(), replica.name(), own)));
      }
    }
    keepOnly(present.keySet(), ofNodes);
    present.forEach((tags, gauges) -> ofNodes.computeIfAbsent(tags, _ -> gauges.get()));
  }

  void readLag() {
    var read = new HashMap<Tags, Lag>();
    try {
      database.withDeadline(
          PATIENCE,
          () -> {
            database.indexLag().forEach((name, lag) -> read.put(common.and("index", name), lag));
            return read.put(common, database.outboxLag());
          });
    } finally {
      lags = read;
    }
    registerLags(read.keySet());
  }

  synchronized void remove() {
    removed = true;
    keepOnly(Set.of(), ofNodes);
    keepOnly(Set.of(), ofLags);
  }

  private synchronized void registerLags(Set<Tags> subjects) {
    if (!removed) {
      subjects.forEach(tags -> ofLags.computeIfAbsent(tags, this::lagGauges));
    }
  }

  private void keepOnly(Set<Tags> kept, Map<Tags, List<Meter>> gauges) {
    gauges.forEach((tags, meters) -> {
      if (!kept.contains(tags)) {
        meters.forEach(registry::remove);
      }
    });
    gauges.keySet().retainAll(kept);
  }

  private List<Meter> nodeGauges(NodeHealth first, Tags tags) {
    String node = first.node();
    var gauges = new ArrayList<Meter>();
    gauges.add(gauge("shardsmith.node.up", tags, () -> health(node).map(now -> now.up() ? 1 : 0)));
    if (first.pool().isPresent()) {
      gauges.add(poolGauge("active", node, tags, NodeHealth.Pool::active));
      gauges.add(poolGauge("idle", node, tags, NodeHealth.Pool::idle));
      gauges.add(poolGauge("waiting", node, tags, NodeHealth.Pool::waiting));
      gauges.add(poolGauge("max", node, tags, NodeHealth.Pool::max));
    }
    return gauges;
  }

  private Meter poolGauge(
      String name, String node, Tags tags, Function<NodeHealth.Pool, Number> value) {
    return gauge(
        "shardsmith.pool." + name, tags, () -> health(node).flatMap(NodeHealth::pool).map(value));
  }

  private Meter replicaGauge(String node, String name, Tags tags) {
    return timeGauge(
        "shardsmith.replica.lag",
        tags,
        () ->
            health(node).stream()
                .flatMap(now -> now.replicas().stream())
                .filter(replica -> replica.name().equals(name))
                .findFirst()
                .flatMap(NodeHealth.Replica::lag));
  }

  private List<Meter> lagGauges(Tags tags) {
    String prefix = tags.equals(common) ? "shardsmith.outbox" : "shardsmith.index";
    Supplier<Optional<Lag>> lag = () -> Optional.ofNullable(lags.get(tags));
    return List.of(
        gauge(prefix + ".pending", tags, () -> lag.get().map(Lag::pending)),
        gauge(prefix + ".failing", tags, () -> lag.get().map(Lag::failing)),
        timeGauge(prefix + ".lag", tags, () -> lag.get().map(Lag::age)));
  }

  private Optional<NodeHealth> health(String node) {
    return database.health().stream().filter(health -> health.node().equals(node)).findFirst();
  }

  private Meter gauge(String name, Tags tags, Supplier<Optional<Number>> value) {
    return Gauge.builder(name, () -> value.get().orElse(Double.NaN)).tags(tags).register(registry);
  }

  private Meter timeGauge(String name, Tags tags, Supplier<Optional<Duration>> value) {
    return TimeGauge.builder(
            name,
            () -> value.get().<Number>map(Duration::toNanos).orElse(Double.NaN),
            TimeUnit.NANOSECONDS)
        .tags(tags)
        .register(registry);
  }
}
