package io.shardsmith.framework;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import java.util.Optional;

/**
 * Sets what properties cannot. Declare one as a bean, or as a {@link java.util.ServiceLoader}
 * provider.
 */
@FunctionalInterface
public interface DatabaseCustomizer {
  /**
   * Gives the nodes to use, in place of every address and login in the properties. The first
   * customizer that has some decides.
   */
  default Optional<ClusterConfig> nodesOf(Class<? extends Database> type) {
    return Optional.empty();
  }

  /** Returns the configuration to open the database of this {@code @ShardedDatabase} type with. */
  ClusterConfig customize(Class<? extends Database> type, ClusterConfig config);

  /** Hears of the database once it is open, and before the application gets it. */
  default void opened(ClusterConfig config, Database database) {}
}
