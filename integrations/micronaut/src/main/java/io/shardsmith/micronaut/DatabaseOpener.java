package io.shardsmith.micronaut;

import static java.util.Objects.requireNonNull;

import io.micronaut.context.ApplicationContext;
import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.framework.DatabaseProperties;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What generated factories call. Applications inject the database instead. */
@Singleton
public final class DatabaseOpener {
  private final DatabaseProperties properties;
  private final List<DatabaseCustomizer> customizers;
  private final Map<Class<?>, ClusterConfig> configs = new ConcurrentHashMap<>();

  DatabaseOpener(
      ApplicationContext context,
      List<DatabaseCustomizer> customizers,
      List<CallListener> listeners) {
    this.properties = new DatabaseProperties(new EnvironmentReader(context.getEnvironment()));
    this.customizers = new ArrayList<>(customizers);
    listeners.forEach(
        listener -> this.customizers.add((_, config) -> config.withListener(listener)));
    properties.requireKnown(DatabaseBeans.typesIn(context));
  }

  /** Opens a database as the application's properties, customizers and listeners say. */
  public <D extends Database> D open(Class<D> type, Function<ClusterConfig, D> open) {
    return properties.open(
        type,
        config -> {
          configs.put(type, config);
          return open.apply(config);
        },
        customizers);
  }

  /** What the database of this type was opened with. */
  public ClusterConfig configOf(Class<? extends Database> type) {
    return requireNonNull(configs.get(type), () -> type.getSimpleName() + " was not opened here");
  }
}
