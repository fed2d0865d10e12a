package io.shardsmith.tests.replicas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.NodeHealth;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.admin.Command;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

class ReplaceNodeTest {
  @OnEachEngine
  @Execution(ExecutionMode.CONCURRENT)
  void onlyACopyOfThatNodeReplacesItAndTheOldOneCannotComeBack(Databases databases) {
    TestDatabase first = databases.create();
    TestDatabase second = databases.create();
    Proxy toSecond = databases.proxy(second);
    ClusterConfig config = ClusterConfig.ofUrls(first.url(), toSecond.url()).withPoolSize(2);
    TestDatabase stranger = databases.create();
    for (ClusterConfig cluster : List.of(config, ClusterConfig.ofUrls(stranger.url()))) {
      try (Board forming = ShardedBoard.open(cluster)) {
        forming.createSchema();
      }
    }
    TestDatabase copy = Backup.of(databases, second).copy();
    Board running = databases.closeLater(ShardedBoard.open(config));

    try (Admin admin = Admin.open(config)) {
      Map.of(
              first.url(), "is node-1, not node-2",
              stranger.url(), "belongs to another cluster",
              databases.create().url(), "for an empty database, use add-node",
              copy.url(), "stop that database first")
          .forEach((url, refusal) ->
              assertThatThrownBy(() -> admin.replaceNode("node-2", url, null))
                  .isInstanceOf(ClusterException.class)
                  .hasMessageEndingWith(refusal));
      assertThatThrownBy(() -> admin.replaceNode("node-9", copy.url(), null))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageEndingWith("node-1, node-2");
    }
    toSecond.takeDown();
    try (Admin admin = Admin.open(ClusterConfig.ofUrls(first.url()))) {
      assertThat(admin.outages()).containsOnlyKeys("node-2");
      assertThat(admin.replaceNode("node-2", copy.url(), null).needsRepair()).isFalse();
    }
    Waits.until(() -> running.health().stream().allMatch(NodeHealth::up) && answers(running));
    toSecond.resume();

    running.gauges().addAll(LongStream.range(0, 20).mapToObj(Board.Gauge::of).toList());
    try (Board started = ShardedBoard.open(config)) {
      started.gauges().addAll(LongStream.range(20, 40).mapToObj(Board.Gauge::of).toList());
      assertThat(started.gauges().ids()).hasSize(40);
    }
    assertThat(databases.oracle(second).rows("select id from gauge")).isEmpty();
    assertThat(databases.oracle(copy).rows("select id from gauge")).isNotEmpty();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  @Execution(ExecutionMode.CONCURRENT)
  void theCommandGivesACopiedClusterItsOwnAddresses(Databases databases) {
    List<TestDatabase> production = databases.create(2);
    List<Proxy> proxies = production.stream().map(databases::proxy).toList();
    try (Board forming = ShardedBoard.open(ClusterConfig.ofUrls(Proxy.urls(proxies)))) {
      forming.createSchema();
      forming.gauges().addAll(LongStream.range(0, 20).mapToObj(Board.Gauge::of).toList());
    }
    String[] copies =
        production.stream().map(it -> Backup.of(databases, it).copy().url()).toArray(String[]::new);
    proxies.forEach(Proxy::takeDown);

    Command status = Command.run("status", "--json", "--url", copies[0]);
    assertThat(status.status()).isEqualTo(1);
    assertThat(status.json().getAsJsonObject("unavailable").keySet()).containsExactly("node-2");
    for (int i = 0; i < copies.length; i++) {
      String node = "node-" + (i + 1);
      Command replaced =
          Command.run(
              "replace-node", node, copies[i], "--yes", "--url", copies[0], "--url", copies[1]);
      assertThat(replaced.out()).as(replaced.err()).contains(node + " is now at");
      assertThat(replaced.status()).isZero();
    }

    proxies.forEach(Proxy::resume);
    try (Board copied = ShardedBoard.open(ClusterConfig.ofUrls(copies[1]))) {
      copied.gauges().addAll(List.of(Board.Gauge.of(20)));
      assertThat(copied.gauges().ids()).hasSize(21);
    }
    assertThat(production)
        .allMatch(it -> databases.oracle(it).rows("select 1 from gauge where id = 20").isEmpty());
  }

  private static boolean answers(Board board) {
    try {
      return board.gauges().ids().isEmpty();
    } catch (NodeUnavailableException _) {
      return false;
    }
  }
}
