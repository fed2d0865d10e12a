package io.shardsmith.testkit.internal;

import io.shardsmith.testkit.TestCluster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The clusters of a test run. They are static, since a framework opens its database with no word of
 * the test that it is for.
 */
final class SharedClusters {
  private static final Map<Layout, TestCluster<?>> clusters = new HashMap<>();
  private static final List<Hold> holds = new ArrayList<>();
  private static final List<Layout> announced = new ArrayList<>();

  private SharedClusters() {}

  /** Keeps a cluster from being replaced, for as long as a test or a class may refer to it. */
  record Hold(TestCluster<?> cluster) implements AutoCloseable {
    @Override
    public void close() {
      release(this);
    }
  }

  /** Starts the cluster if there is none, or in place of a resharded one that nothing holds. */
  static synchronized TestCluster<?> get(Layout layout) {
    TestCluster<?> cluster = clusters.get(layout);
    if (cluster != null && !holds.contains(new Hold(cluster)) && cluster.isResharded()) {
      clusters.remove(layout);
      cluster.close();
    }
    return clusters.computeIfAbsent(
        layout, _ -> TestCluster.start(layout.type(), layout.server(), layout.nodes()));
  }

  static synchronized Hold hold(Layout layout) {
    holds.add(new Hold(get(layout)));
    return holds.getLast();
  }

  private static synchronized void release(Hold hold) {
    holds.remove(hold);
  }

  /** Says that a class with these layouts runs, until the result is closed. */
  static synchronized AutoCloseable announce(List<Layout> layouts) {
    announced.addAll(layouts);
    return () -> {
      synchronized (SharedClusters.class) {
        layouts.forEach(layout -> announced.remove(announced.lastIndexOf(layout)));
      }
    };
  }

  /** The cluster that the innermost running class has for a database. */
  static synchronized Optional<TestCluster<?>> running(Class<?> type) {
    return announced.reversed().stream()
        .filter(layout -> layout.type() == type)
        .findFirst()
        .map(SharedClusters::get);
  }

  /** Ends a run. One that a test has launched leaves the clusters of running classes alone. */
  static synchronized void closeAll() {
    var unused = new HashMap<>(clusters);
    announced.forEach(unused::remove);
    clusters.keySet().retainAll(announced);
    unused.values().forEach(TestCluster::close);
  }
}
