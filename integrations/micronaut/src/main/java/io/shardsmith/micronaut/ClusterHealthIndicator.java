package io.shardsmith.micronaut;

import io.micronaut.context.BeanRegistration;
import io.micronaut.context.annotation.Requires;
import io.micronaut.core.async.publisher.Publishers;
import io.micronaut.health.HealthStatus;
import io.micronaut.management.health.indicator.HealthIndicator;
import io.micronaut.management.health.indicator.HealthResult;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.NodeHealth;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.reactivestreams.Publisher;

/** Reports what the clients already know of their nodes, so a probe never waits for a database. */
@Singleton
@Requires(classes = HealthIndicator.class)
@Requires(beans = Database.class)
@Requires(property = "endpoints.health.shardsmith.enabled", notEquals = "false")
final class ClusterHealthIndicator implements HealthIndicator {
  /**
   * Every instance loses the same node, and taking them all out of service would help no key.
   * Micronaut ranks a status between UP and DOWN only if it does not say whether it is operational.
   */
  private static final HealthStatus DEGRADED =
      new HealthStatus("DEGRADED", "some nodes do not answer", /* operational= */ null, 500);

  private record Report(HealthStatus status, Map<String, String> details) {}

  private final Map<String, Database> databases;

  ClusterHealthIndicator(List<BeanRegistration<Database>> databases) {
    this.databases = DatabaseBeans.byName(databases);
  }

  @Override
  public Publisher<HealthResult> getResult() {
    var statuses = new ArrayList<HealthStatus>();
    var details = new LinkedHashMap<String, Object>();
    databases.forEach((name, database) -> {
      Report report = check(database);
      statuses.add(report.status());
      details.put(name, report.details());
    });
    return Publishers.just(
        HealthResult.builder("shardsmith", Collections.max(statuses)).details(details).build());
  }

  private static Report check(Database database) {
    List<NodeHealth> nodes;
    try {
      nodes = database.health();
    } catch (ClusterException e) {
      return new Report(HealthStatus.DOWN, Map.of("error", String.valueOf(e.getMessage())));
    }
    var details = new LinkedHashMap<String, String>();
    nodes.forEach(node -> details.put(node.node(), node.up() ? "UP" : "DOWN"));
    long up = nodes.stream().filter(NodeHealth::up).count();
    return new Report(
        up == 0 ? HealthStatus.DOWN : up < nodes.size() ? DEGRADED : HealthStatus.UP, details);
  }
}
