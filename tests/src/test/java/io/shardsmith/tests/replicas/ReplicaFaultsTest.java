package io.shardsmith.tests.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.Waits;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The replica here is the node itself behind a proxy, which is never stale and can be disturbed.
 */
class ReplicaFaultsTest {
  private static final Predicate<String> THE_READ = Pattern.compile("select reading").asPredicate();

  private final AtomicReference<List<String>> visited = new AtomicReference<>();

  @OnEachEngine
  @Execution(ExecutionMode.CONCURRENT)
  void thePrimaryAnswersForAReplicaThatFails(Databases databases) {
    TestDatabase node = databases.create();
    Proxy replica = databases.proxy(node);
    replica.takeDown();
    Board board =
        databases.closeLater(
            ShardedBoard.open(
                ClusterConfig.ofUrls(node.url())
                    .withReplicas(replica.url())
                    .withListener(report -> visited.set(report.nodes()))));
    board.createSchema();
    Board.Gauges gauges = board.gauges();
    gauges.addAll(List.of(new Board.Gauge(1, "a", 7)));
    assertThat(gauges.withinAnHour(1)).isEqualTo(7);
    replica.resume();

    awaitUse(gauges);
    replica.cutBefore(THE_READ);
    assertBothAsked(() -> gauges.withinAnHour(1));

    awaitUse(gauges);
    Trap slow = replica.holdBefore(THE_READ);
    assertBothAsked(() -> gauges.hedged(1));
    slow.release();

    awaitUse(gauges);
    Trap overtaken = replica.holdBefore(THE_READ);
    var read =
        CompletableFuture.supplyAsync(() -> gauges.withinAnHour(1), Thread::startVirtualThread);
    overtaken.awaitSprung();
    node.execute("update shardsmith_node set epoch = epoch + 1");
    overtaken.release();
    assertBothAsked(read::join);

    // H2's driver cannot break a connection that hangs.
    if (databases.engine() != Engine.H2) {
      awaitUse(gauges);
      replica.hold();
      assertThat(gauges.withinAnHour(1)).isEqualTo(7);
      Waits.until(() -> board.health().getFirst().replicas().getFirst().lag().isEmpty());
      replica.resume();
      awaitUse(gauges);
    }
  }

  private void awaitUse(Board.Gauges gauges) {
    Waits.until(() -> gauges.withinAnHour(1) == 7 && visited.get().equals(List.of("replica-1")));
  }

  private void assertBothAsked(LongSupplier read) {
    assertThat(read.getAsLong()).isEqualTo(7);
    assertThat(visited.get()).containsExactlyInAnyOrder("node-1", "replica-1");
  }
}
