package io.shardsmith.tests.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.Collation;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.replicas.Board.Gauge;
import io.shardsmith.tests.replicas.Board.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Node-1 and node-2 are on a server with a streaming replica, and node-3 has none. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@EnabledIf("runsOnPostgres")
class StreamingReplicationTest {
  private static final int GAUGES = 60;
  private static final ThreadLocal<List<String>> VISITED = new ThreadLocal<>();

  private final Databases databases = new Databases(Engine.POSTGRESQL);
  private final AtomicLong readings = new AtomicLong();
  private StreamingPair servers;
  private String survivor;
  private Board board;
  private Board.Gauges gauges;
  private List<Long> onSecond;
  private long key;

  static boolean runsOnPostgres() {
    return Engine.selected().contains(Engine.POSTGRESQL);
  }

  @BeforeAll
  void start(@TempDir Path directory) throws IOException {
    servers = databases.closeLater(new StreamingPair(directory));
    survivor = databases.create(Collation.BINARY).url();
    board =
        databases.closeLater(
            ShardedBoard.open(
                ClusterConfig.ofUrls(
                        servers.createDatabase("one"), servers.createDatabase("two"), survivor)
                    .withReplicas(servers.replicaUrl("one"), servers.replicaUrl("two"))
                    .withListener(report -> VISITED.set(report.nodes()))));
    board.createSchema();
    gauges = board.gauges();
    gauges.addAll(LongStream.range(0, GAUGES).mapToObj(Gauge::of).toList());
    gauges.put(new Unit(1, "bar"));
    onSecond = LongStream.range(0, GAUGES).filter(id -> isOn(id, "node-2")).boxed().toList();
    key = onSecond.getFirst();
  }

  @AfterAll
  void stop() {
    databases.close();
  }

  @BeforeEach
  void catchUp() {
    servers.resumeReplay();
    long latest = write(key);
    Waits.until(() -> gauges.withOwnWrites(key) == latest && fromReplica());
  }

  @Test
  void onlyAnOptedInReadOutsideATransactionUsesAReplica() {
    servers.pauseReplay();
    long latest = write(key);

    Waits.until(() -> gauges.withinAnHour(key) < latest);
    assertThat(VISITED.get()).containsExactly("replica-2");
    assertThat(gauges.exact(key)).isEqualTo(latest);
    assertThat(board.inTransaction(() -> gauges.withinAnHour(key))).isEqualTo(latest);
    Waits.until(() ->
        gauges.count() == GAUGES
            && VISITED.get().equals(List.of("node-3", "replica-1", "replica-2")));
  }

  @Test
  void noReadIsStalerThanItsBound() {
    Waits.until(() -> gauges.withinASecond(key) > 0 && fromReplica());
    servers.pauseReplay();
    long latest = write(key);
    long acknowledged = System.nanoTime();

    for (int late = 0; late < 20; ) {
      boolean mustSee = System.nanoTime() - acknowledged >= TimeUnit.SECONDS.toNanos(1);
      long seen = gauges.withinASecond(key);
      if (mustSee) {
        assertThat(seen).isEqualTo(latest);
        late++;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }

    Waits.until(() -> lagOfSecond().filter(lag -> lag.toSeconds() >= 1).isPresent());
  }

  @Test
  void aReadCanAskForTheClientsOwnWrites() {
    List<LongConsumer> writes =
        List.of(
            reading -> gauges.set(key, reading),
            reading -> gauges.save(new Gauge(key, "gauge-" + key, reading)),
            reading ->
                board.useTransaction(() -> {
                  gauges.set(key, reading);
                  // A heartbeat between the statement and the commit must not vouch for it.
                  LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
                  servers.pauseReplay();
                }));
    for (LongConsumer write : writes) {
      catchUp();
      if (!write.equals(writes.getLast())) {
        servers.pauseReplay();
      }
      long latest = readings.incrementAndGet();
      write.accept(latest);

      assertThat(gauges.withOwnWrites(key)).isEqualTo(latest);
      Waits.until(() -> gauges.withOwnWrites(onSecond.getLast()) == 0 && fromReplica());
    }
  }

  @Test
  void aReplicaThatLacksAReplicatedWriteIsPassedOver() {
    Waits.until(() -> gauges.unitOf(key).equals("bar") && fromReplica());
    servers.pauseReplay();

    gauges.put(new Unit(1, "pascal"));

    assertThat(gauges.unitOf(key)).isEqualTo("pascal");
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void aPausedReplicaNeverAnswersForAMapThatItDoesNotHave() {
    servers.pauseReplay();
    long moved = onSecond.get(1);
    try (Admin admin = Admin.open(ClusterConfig.ofUrls(survivor))) {
      var done =
          CompletableFuture.runAsync(() -> admin.pin(TenantKey.of("gauge", moved), "node-1"));
      while (!done.isDone()) {
        assertThat(gauges.withinAnHour(moved)).isZero();
        assertThat(gauges.count()).isEqualTo(GAUGES);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
      }
      done.join();
    }
    long latest = write(moved);

    assertThat(gauges.withinAnHour(moved)).isEqualTo(latest);
    assertThat(gauges.count()).isEqualTo(GAUGES);
    servers.resumeReplay();
    Waits.until(
        () -> gauges.withinAnHour(moved) == latest && VISITED.get().equals(List.of("replica-1")));
  }

  @Test
  @Order(Order.DEFAULT + 2)
  void aFailoverLosesNoAcknowledgedWrite() throws Exception {
    var acknowledged = new ConcurrentLinkedQueue<Long>();
    var stop = new AtomicBoolean();
    var writer = CompletableFuture.runAsync(() -> insertUntil(stop, acknowledged));
    try {
      try (Admin admin = Admin.open(ClusterConfig.ofUrls(survivor))) {
        assertThatThrownBy(() -> admin.replaceNode("node-2", servers.replicaUrl("two"), null))
            .hasMessageEndingWith("is read-only; promote it first");
      }
      Waits.until(() -> acknowledged.size() > 30);

      servers.crashPrimary();
      Waits.until(() -> !board.health().get(1).up());
      assertThat(gauges.withinAnHour(key)).isEqualTo(readings.get());
      servers.promote();
      try (Admin admin = Admin.open(ClusterConfig.ofUrls(survivor))) {
        assertThat(admin.replaceNode("node-1", servers.replicaUrl("one"), null).needsRepair())
            .isFalse();
        admin.replaceNode("node-2", servers.replicaUrl("two"), null);
      }
      Waits.until(() -> board.health().stream().allMatch(NodeHealth::up));
      int before = acknowledged.size();
      Waits.until(() -> acknowledged.size() > before + 30);
    } finally {
      stop.set(true);
    }
    writer.join();

    assertThat(gauges.ids()).containsAll(acknowledged);
    assertThat(acknowledged).allMatch(id -> gauges.byLabel("gauge-" + id).isPresent());
  }

  private void insertUntil(AtomicBoolean stop, Collection<Long> acknowledged) {
    for (long id = GAUGES; !stop.get(); id++) {
      try {
        gauges.addAll(List.of(Gauge.of(id)));
        acknowledged.add(id);
      } catch (RetryableException | OutcomeUnknownException _) {
        // Its node is down, or went down with the commit.
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
  }

  private long write(long id) {
    long reading = readings.incrementAndGet();
    gauges.set(id, reading);
    return reading;
  }

  private boolean isOn(long id, String node) {
    gauges.exact(id);
    return VISITED.get().contains(node);
  }

  private boolean fromReplica() {
    return VISITED.get().equals(List.of("replica-2"));
  }

  private Optional<Duration> lagOfSecond() {
    return board.health().get(1).replicas().getFirst().lag();
  }
}
