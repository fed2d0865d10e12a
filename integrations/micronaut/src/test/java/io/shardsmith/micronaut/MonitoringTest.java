package io.shardsmith.micronaut;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import io.micronaut.context.ApplicationContext;
import io.micronaut.context.annotation.Factory;
import io.micronaut.context.annotation.Requires;
import io.micronaut.health.HealthStatus;
import io.micronaut.management.health.indicator.HealthResult;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import reactor.core.publisher.Mono;

class MonitoringTest {
  @Factory
  @Requires(env = "measured")
  static class Registries {
    @Singleton
    MeterRegistry meters() {
      return new SimpleMeterRegistry();
    }

    @Singleton
    ObservationRegistry observations(MeterRegistry meters) {
      ObservationRegistry registry = ObservationRegistry.create();
      registry
          .observationConfig()
          .observationHandler(DefaultMeterObservationHandler.builder(meters).build());
      return registry;
    }
  }

  @OnEachEngine(Engine.H2)
  void eachDatabaseIsMeasuredUntilShutdown(Databases databases) {
    ApplicationContext context = Applications.start(databases, Map.of(), "measured");
    MeterRegistry meters = context.getBean(MeterRegistry.class);

    context.getBean(Bank.Notes.class).count(1);

    assertThat(meters.get("shardsmith.calls").tag("database", "bank").timer().count()).isOne();
    assertThat(meters.get("shardsmith.call").tag("method", "Notes.count").timer().count()).isOne();
    assertThat(meters.get("shardsmith.node.up").tag("database", "bank").gauges()).hasSize(2);
    assertThat(meters.get("shardsmith.node.up").tag("database", "audit-log").gauges()).hasSize(1);
    context.close();
    assertThat(meters.find("shardsmith.node.up").gauges()).isEmpty();
  }

  @OnEachEngine(Engine.H2)
  @Timeout(60)
  void healthIsDegradedWithoutSomeNodesAndDownWithoutAll(Databases databases) throws Exception {
    List<Proxy> nodes = databases.create(2).stream().map(databases::proxy).toList();
    ApplicationContext context =
        Applications.start(
            databases, Map.of("shardsmith.urls", nodes.stream().map(Proxy::url).toList()));
    assertThat(healthOf(context).getStatus()).isEqualTo(HealthStatus.UP);

    nodes.get(1).close();
    HealthResult degraded = awaitChange(context, "UP");
    assertThat(degraded.getStatus().getName()).isEqualTo("DEGRADED");
    assertThat(degraded.getStatus()).isStrictlyBetween(HealthStatus.UP, HealthStatus.DOWN);
    assertThat(degraded.getDetails())
        .isEqualTo(
            Map.of(
                "audit-log", Map.of("node-1", "UP"),
                "bank", Map.of("node-1", "UP", "node-2", "DOWN")));

    nodes.get(0).close();
    assertThat(awaitChange(context, "DEGRADED").getStatus()).isEqualTo(HealthStatus.DOWN);
  }

  @OnEachEngine(Engine.H2)
  void healthIsDownUntilTheSchemaExists(Databases databases) {
    ApplicationContext context =
        Applications.start(databases, Map.of("shardsmith.databases.bank.create-schema", false));
    assertThat(healthOf(context).getStatus()).isEqualTo(HealthStatus.DOWN);

    context.getBean(Bank.class).createSchema();

    assertThat(healthOf(context).getStatus()).isEqualTo(HealthStatus.UP);
  }

  private static HealthResult awaitChange(ApplicationContext context, String status)
      throws InterruptedException {
    while (healthOf(context).getStatus().getName().equals(status)) {
      Thread.sleep(Duration.ofMillis(50));
    }
    return healthOf(context);
  }

  private static HealthResult healthOf(ApplicationContext context) {
    return Mono.from(context.getBean(ClusterHealthIndicator.class).getResult()).block();
  }
}
