package io.shardsmith.framework;

import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.ClusterConfig;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;

/**
 * One of a database's properties.
 *
 * @param key the last part of its name
 * @param setter applies a value, unless the property is one that is read by name
 */
public record DatabaseProperty<T>(
    String key, Class<T> type, BiFunction<ClusterConfig, T, ClusterConfig> setter) {
  static final DatabaseProperty<String[]> URLS = readByName("urls", String[].class);
  static final DatabaseProperty<String[]> REPLICAS = readByName("replicas", String[].class);
  static final DatabaseProperty<String> USER = readByName("user", String.class);
  static final DatabaseProperty<String> PASSWORD = readByName("password", String.class);
  static final DatabaseProperty<Boolean> CITUS = readByName("citus", Boolean.class);
  static final DatabaseProperty<Boolean> CREATE_SCHEMA = readByName("create-schema", Boolean.class);

  /** Every property that a database has. */
  public static final List<DatabaseProperty<?>> ALL =
      List.of(
          URLS,
          REPLICAS,
          USER,
          PASSWORD,
          CITUS,
          CREATE_SCHEMA,
          new DatabaseProperty<>("replicas", String[].class, ClusterConfig::withReplicas),
          new DatabaseProperty<>("pool-size", Integer.class, ClusterConfig::withPoolSize),
          new DatabaseProperty<>(
              "connection-timeout", Duration.class, ClusterConfig::withConnectionTimeout),
          new DatabaseProperty<>("lock-timeout", Duration.class, ClusterConfig::withLockTimeout),
          new DatabaseProperty<>("silence-limit", Duration.class, ClusterConfig::withSilenceLimit),
          new DatabaseProperty<>("deadline", Duration.class, ClusterConfig::withDeadline),
          new DatabaseProperty<>("gather-limit", Integer.class, ClusterConfig::withGatherLimit),
          new DatabaseProperty<>(
              "slow-call-threshold",
              Duration.class,
              (config, threshold) -> config.withListener(CallListener.slowCallLog(threshold))),
          new DatabaseProperty<>(
              "hot-key-tracking",
              Boolean.class,
              (config, wanted) -> wanted ? config : config.withoutHotKeyTracking()),
          new DatabaseProperty<>(
              "values-in-errors",
              Boolean.class,
              (config, wanted) -> wanted ? config.withValuesInErrors() : config));

  private static <T> DatabaseProperty<T> readByName(String key, Class<T> type) {
    return new DatabaseProperty<>(key, type, (config, _) -> config);
  }
}
