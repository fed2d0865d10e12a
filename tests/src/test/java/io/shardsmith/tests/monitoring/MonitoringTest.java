package io.shardsmith.tests.monitoring;

import static io.shardsmith.runtime.RouteKind.KEY;
import static io.shardsmith.runtime.RouteKind.KEYS;
import static io.shardsmith.runtime.RouteKind.SCATTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.shardsmith.micrometer.CallMetrics;
import io.shardsmith.micrometer.CallObservations;
import io.shardsmith.micrometer.ClusterMetrics;
import io.shardsmith.runtime.CallListener;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.monitoring.Feed.Post;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class MonitoringTest {
  private static final Post FIRST = new Post("ann", 1, "tea");
  private static final Post SECOND = new Post("ann", 2, "jam");

  @OnEachEngine(Engine.H2)
  void everyListenerHearsWhatEachCallDid(Databases databases) {
    var calls = new CopyOnWriteArrayList<CallReport>();
    CallListener broken =
        call -> {
          if (call.route() == SCATTER) {
            throw new IllegalStateException("a broken listener");
          }
        };
    Feed feed = open(databases, config(databases).withListener(calls::add).withListener(broken));

    feed.posts().addAll(List.of(FIRST, SECOND));
    feed.posts().by("ann");
    feed.posts().count();
    feed.posts().removeBy("ann");

    assertThat(calls)
        .filteredOn(call -> call.method().startsWith("Posts."))
        .extracting(
            CallReport::method,
            CallReport::route,
            CallReport::write,
            call -> call.nodes().size(),
            CallReport::rows)
        .containsExactly(
            tuple("Posts.addAll", KEYS, true, 1, 2L),
            tuple("Posts.by", KEY, false, 1, 2L),
            tuple("Posts.count", SCATTER, false, 2, 1L),
            tuple("Posts.removeBy", KEY, true, 1, 2L));
  }

  @OnEachEngine(Engine.H2)
  void theSlowCallLogHoldsNoValues(Databases databases) {
    var lines = new ArrayList<String>();
    Logger log = Logger.getLogger("io.shardsmith.slow");
    log.setFilter(line -> {
      if (line.getMessage().startsWith("Posts.")) {
        lines.add(line.getMessage() + " " + line.getThrown());
      }
      return false;
    });
    Feed feed =
        open(
            databases,
            config(databases)
                .withValuesInErrors()
                .withListener(CallListener.slowCallLog(Duration.ZERO))
                .withListener(CallListener.slowCallLog(Duration.ofHours(1))));

    feed.posts().add(FIRST);
    assertThatThrownBy(() -> feed.posts().add(FIRST)).isInstanceOf(DuplicateKeyException.class);
    log.setFilter(null);

    assertThat(lines).hasSize(2);
    assertThat(lines.getLast())
        .matches(
            "Posts.add took \\d+ ms: route=key nodes=\\[node.\\d] rows=0 retries=0 failure=DuplicateKeyException null");
  }

  @OnEachEngine(Engine.H2)
  void metersDoNotGrowWithKeys(Databases databases) {
    var registry = new SimpleMeterRegistry();
    var metrics = new CallMetrics(registry);
    CallListener withoutTheRelay =
        call -> {
          if (call.method().startsWith("Posts.")) {
            metrics.onCall(call);
          }
        };
    Feed feed = open(databases, config(databases).withListener(withoutTheRelay));

    feed.posts().add(FIRST);
    assertThatThrownBy(() -> feed.posts().add(FIRST)).isInstanceOf(DuplicateKeyException.class);
    feed.posts().count();
    IntStream.range(0, 20).forEach(key -> feed.posts().by("author " + key));
    int meters = registry.getMeters().size();
    IntStream.range(20, 100).forEach(key -> feed.posts().by("author " + key));

    assertThat(registry.getMeters()).hasSize(meters);
    assertThat(registry.get("shardsmith.calls").tag("method", "Posts.by").timer().count())
        .isEqualTo(100);
    assertThat(
            registry
                .get("shardsmith.calls")
                .tag("exception", "DuplicateKeyException")
                .timer()
                .count())
        .isOne();
    assertThat(registry.get("shardsmith.rows").tag("method", "Posts.add").counter().count())
        .isOne();
    assertThat(registry.get("shardsmith.fanout").tag("route", "scatter").summary().mean())
        .isEqualTo(2);
    assertThat(
            registry.get("shardsmith.node.calls").tag("access", "read").counters().stream()
                .mapToDouble(Counter::count)
                .sum())
        .isEqualTo(102);
  }

  @OnEachEngine(Engine.H2)
  void aCallIsObservedInsideItsCallersObservation(Databases databases) {
    var stopped = new ArrayList<Observation.Context>();
    var registry = ObservationRegistry.create();
    registry
        .observationConfig()
        .observationHandler(
            new ObservationHandler<>() {
              @Override
              public boolean supportsContext(Observation.Context context) {
                return true;
              }

              @Override
              public void onStop(Observation.Context context) {
                if (String.valueOf(context.getContextualName()).startsWith("Posts.")) {
                  stopped.add(context);
                }
              }
            });
    Feed feed = open(databases, config(databases).withListener(new CallObservations(registry)));
    Observation request = Observation.createNotStarted("request", registry);

    request.observe(() -> {
      feed.posts().add(FIRST);
      assertThatThrownBy(() -> feed.posts().add(FIRST)).isInstanceOf(DuplicateKeyException.class);
    });

    assertThat(stopped)
        .hasSize(2)
        .allSatisfy(call -> {
          assertThat(call.getContextualName()).isEqualTo("Posts.add");
          assertThat(call.getParentObservation()).isSameAs(request);
        });
    assertThat(stopped.get(0).getHighCardinalityKeyValue("rows").getValue()).isEqualTo("1");
    assertThat(stopped.get(1).getError()).isInstanceOf(DuplicateKeyException.class);
    assertThat(registry.getCurrentObservation()).isNull();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void gaugesFollowANodeDownAndUp(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    Proxy second = databases.proxy(nodes.getLast());
    Feed feed =
        open(databases, ClusterConfig.ofUrls(nodes.getFirst().url(), second.url()).withPoolSize(3));
    var registry = new SimpleMeterRegistry();
    try (var metrics = new ClusterMetrics(feed, Tags.empty(), Duration.ofMillis(100))) {
      metrics.bindTo(registry);
      Waits.until(() ->
          registry.find("shardsmith.outbox.lag").gauge() != null
              && registry.find("shardsmith.index.lag").gauge() != null);
      Gauge pending = registry.get("shardsmith.outbox.pending").gauge();
      assertThat(pending.value()).isZero();
      feed.useTransaction(() -> {
        feed.posts().by("ann");
        assertThat(registry.get("shardsmith.pool.active").gauges())
            .extracting(Gauge::value)
            .containsExactlyInAnyOrder(0.0, 1.0);
      });

      second.takeDown();
      Waits.until(
          () -> !feed.health().stream().allMatch(NodeHealth::up) && Double.isNaN(pending.value()));
      assertThat(registry.get("shardsmith.node.up").gauges())
          .extracting(Gauge::value)
          .containsExactlyInAnyOrder(0.0, 1.0);

      second.resume();
      Waits.until(() -> feed.health().stream().allMatch(NodeHealth::up) && pending.value() == 0);
    }
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void aReplicasGaugeFollowsItsHealth() {
    var replicas = new AtomicReference<>(replicaWith(Optional.of(Duration.ofMillis(250))));
    var database =
        (Database)
            java.lang.reflect.Proxy.newProxyInstance(
                Database.class.getClassLoader(),
                new Class<?>[] {Database.class},
                (_, method, _) ->
                    method.getName().equals("health")
                        ? List.of(new NodeHealth("node-1", true, Optional.empty(), replicas.get()))
                        : null);
    var registry = new SimpleMeterRegistry();
    try (var metrics = new ClusterMetrics(database, Tags.empty(), Duration.ofMillis(20))) {
      metrics.bindTo(registry);
      var lag = registry.get("shardsmith.replica.lag").tag("replica", "replica-1").timeGauge();
      assertThat(lag.value(TimeUnit.MILLISECONDS)).isEqualTo(250);

      replicas.set(replicaWith(Optional.empty()));
      assertThat(lag.value()).isNaN();

      replicas.set(List.of());
      Waits.until(() -> registry.find("shardsmith.replica.lag").meters().isEmpty());
    }
  }

  private static List<NodeHealth.Replica> replicaWith(Optional<Duration> lag) {
    return List.of(new NodeHealth.Replica("replica-1", lag));
  }

  private static ClusterConfig config(Databases databases) {
    return ClusterConfig.ofUrls(databases.createUrls(2)).withPoolSize(2);
  }

  private static Feed open(Databases databases, ClusterConfig config) {
    Feed feed = databases.closeLater(ShardedFeed.open(config));
    feed.createSchema();
    return feed;
  }
}
