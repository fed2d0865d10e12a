package io.shardsmith.micronaut;

import static io.shardsmith.framework.DatabaseProperties.nameOf;

import io.micrometer.common.KeyValues;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.observation.ObservationRegistry;
import io.micronaut.context.BeanRegistration;
import io.micronaut.context.annotation.Bean;
import io.micronaut.context.annotation.Context;
import io.micronaut.context.annotation.Factory;
import io.micronaut.context.annotation.Requires;
import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.micrometer.CallMetrics;
import io.shardsmith.micrometer.CallObservations;
import io.shardsmith.micrometer.ClusterMetrics;
import io.shardsmith.runtime.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Measures every database, in an application that has Micrometer's registries. */
@Factory
@Requires(classes = MeterRegistry.class)
@Requires(property = "micronaut.metrics.binders.shardsmith.enabled", notEquals = "false")
final class MicrometerBeans {
  private static final String DATABASE = "database";

  @Singleton
  @Requires(beans = MeterRegistry.class)
  DatabaseCustomizer callMetrics(MeterRegistry registry) {
    return (type, config) ->
        config.withListener(new CallMetrics(registry, Tags.of(DATABASE, nameOf(type))));
  }

  @Singleton
  @Requires(beans = ObservationRegistry.class)
  DatabaseCustomizer callObservations(ObservationRegistry registry) {
    return (type, config) ->
        config.withListener(new CallObservations(registry, KeyValues.of(DATABASE, nameOf(type))));
  }

  @Context
  @Bean(preDestroy = "close")
  @Requires(beans = MeterRegistry.class)
  Gauges gauges(List<BeanRegistration<Database>> databases, MeterRegistry registry) {
    var all = new ArrayList<ClusterMetrics>();
    DatabaseBeans.byName(databases)
        .forEach(
            (name, database) -> all.add(new ClusterMetrics(database, Tags.of(DATABASE, name))));
    all.forEach(gauges -> gauges.bindTo(registry));
    return new Gauges(all);
  }

  /** Not {@code MeterBinder} beans: the registry would need the databases, which need it. */
  record Gauges(List<ClusterMetrics> all) {
    void close() {
      all.forEach(ClusterMetrics::close);
    }
  }
}
