package io.shardsmith.spring;

import static io.shardsmith.framework.DatabaseProperties.nameOf;

import io.micrometer.common.KeyValues;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.observation.ObservationRegistry;
import io.shardsmith.framework.DatabaseCustomizer;
import io.shardsmith.framework.DatabaseType;
import io.shardsmith.micrometer.CallMetrics;
import io.shardsmith.micrometer.CallObservations;
import io.shardsmith.micrometer.ClusterMetrics;
import io.shardsmith.runtime.Database;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Measures each database's calls, nodes and lag, and traces its calls. */
@AutoConfiguration(
    after = ShardsmithAutoConfiguration.class,
    afterName = {
      "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration",
      "org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration"
    })
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean(Database.class)
@ConditionalOnBooleanProperty(name = "management.metrics.enable.shardsmith", matchIfMissing = true)
public final class ShardsmithMetricsAutoConfiguration {
  private static final String DATABASE = "database";

  @Bean
  @ConditionalOnBean(MeterRegistry.class)
  DatabaseCustomizer shardsmithCallMetrics(MeterRegistry registry) {
    return (type, config) ->
        config.withListener(new CallMetrics(registry, Tags.of(DATABASE, nameOf(type))));
  }

  /** Without tracing, an observation would only time each call a second time. */
  @Bean
  @ConditionalOnClass(name = "io.micrometer.tracing.Tracer")
  @ConditionalOnBean(ObservationRegistry.class)
  DatabaseCustomizer shardsmithCallObservations(ObservationRegistry registry) {
    return (type, config) ->
        config.withListener(new CallObservations(registry, KeyValues.of(DATABASE, nameOf(type))));
  }

  @Bean
  @ConditionalOnBean(MeterRegistry.class)
  AutoCloseable shardsmithGauges(List<Database> databases, MeterRegistry registry) {
    List<ClusterMetrics> all =
        databases.stream().map(ShardsmithMetricsAutoConfiguration::gaugesOf).toList();
    all.forEach(gauges -> gauges.bindTo(registry));
    return () -> all.forEach(ClusterMetrics::close);
  }

  private static ClusterMetrics gaugesOf(Database database) {
    String name = DatabaseType.ofGenerated(database.getClass()).name();
    return new ClusterMetrics(database, Tags.of(DATABASE, name));
  }
}
