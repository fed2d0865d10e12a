package io.shardsmith.micronaut;

import io.micronaut.context.annotation.Requires;
import io.micronaut.core.async.publisher.Publishers;
import io.micronaut.health.HealthStatus;
import io.micronaut.management.health.indicator.HealthIndicator;
import io.micronaut.management.health.indicator.HealthResult;
import io.shardsmith.framework.ClusterHealth;
import io.shardsmith.runtime.Database;
import jakarta.inject.Singleton;
import java.util.List;
import org.reactivestreams.Publisher;

/** Reports what the clients already know of their nodes, so a probe never waits for a database. */
@Singleton
@Requires(classes = HealthIndicator.class)
@Requires(beans = Database.class)
@Requires(property = "endpoints.health.shardsmith.enabled", notEquals = "false")
final class ClusterHealthIndicator implements HealthIndicator {
  /**
   * Micronaut ranks a status between UP and DOWN only if it does not say whether it is operational.
   */
  private static final HealthStatus DEGRADED =
      new HealthStatus("DEGRADED", "some nodes do not answer", /* operational= */ null, 500);

  private final List<Database> databases;

  ClusterHealthIndicator(List<Database> databases) {
    this.databases = databases;
  }

  @Override
  public Publisher<HealthResult> getResult() {
    ClusterHealth health = ClusterHealth.of(databases);
    HealthStatus status =
        switch (health.status()) {
          case UP -> HealthStatus.UP;
          case DEGRADED -> DEGRADED;
          case DOWN -> HealthStatus.DOWN;
        };
    return Publishers.just(
        HealthResult.builder("shardsmith", status).details(health.details()).build());
  }
}
