package io.shardsmith.testkit.internal;

import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.testkit.TestCluster;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Points a framework's database at the running test's cluster. Each opening gets a new one. */
public final class TestNodes implements DatabaseCustomizer {
  private @Nullable TestCluster<?> cluster;

  @Override
  public Optional<ClusterConfig> nodesOf(Class<? extends Database> type) {
    cluster = SharedClusters.running(type).orElse(null);
    return Optional.ofNullable(cluster).map(TestCluster::config);
  }

  @Override
  public ClusterConfig customize(Class<? extends Database> type, ClusterConfig config) {
    return config;
  }

  @Override
  public void opened(ClusterConfig config, Database database) {
    if (cluster != null) {
      cluster.attach(database);
    }
  }
}
