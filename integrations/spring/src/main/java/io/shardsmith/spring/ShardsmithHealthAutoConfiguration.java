package io.shardsmith.spring;

import io.shardsmith.framework.ClusterHealth;
import io.shardsmith.runtime.Database;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** Adds {@code shardsmith} to Actuator's health. */
@AutoConfiguration(after = ShardsmithAutoConfiguration.class)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnBean(Database.class)
@ConditionalOnEnabledHealthIndicator("shardsmith")
public final class ShardsmithHealthAutoConfiguration {
  /** Actuator leaves DEGRADED, which it does not know, out of the overall status. */
  @Bean
  @ConditionalOnMissingBean(name = "shardsmithHealthIndicator")
  HealthIndicator shardsmithHealthIndicator(List<Database> databases) {
    return () -> {
      ClusterHealth health = ClusterHealth.of(databases);
      return Health.status(health.status().name()).withDetails(health.details()).build();
    };
  }
}
