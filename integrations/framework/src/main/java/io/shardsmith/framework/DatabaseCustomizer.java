package io.shardsmith.framework;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;

/**
 * Sets what properties cannot. Declare one as a bean, or as a {@link java.util.ServiceLoader}
 * provider.
 */
@FunctionalInterface
public interface DatabaseCustomizer {
  /** Returns the configuration to open the database of this {@code @ShardedDatabase} type with. */
  ClusterConfig customize(Class<? extends Database> type, ClusterConfig config);

  /** Hears of the database once it is open, and before the application gets it. */
  default void opened(ClusterConfig config, Database database) {}
}
