package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Load;
import io.shardsmith.admin.Load.NodeLoad;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.Watcher;
import io.shardsmith.admin.Watcher.Alert;
import io.shardsmith.admin.Watcher.Cause;
import io.shardsmith.admin.Watcher.Limits;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.reshard.Lookout;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.placement.Estate.Street;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
@Timeout(90)
class WatcherTest {
  @OnEachEngine(Engine.POSTGRESQL)
  void aLargeNodeIsEvenedOnceSomeoneAgrees(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 3_000);
    Watcher watcher = site.admin.watcher(Limits.NONE.withBytes(100_000));

    assertThat(Stream.of(watcher.look(), watcher.look())).noneMatch(WatcherTest::proposes);
    Alert alert = nextAlert(watcher);
    assertThat(alert.text()).matches("node-1 holds .*, over the limit of 97.7 KB.");
    assertThat(site.counts("house")).containsExactly(3_000L, 0L);

    alert.proposal().orElseThrow().apply(Throttle.NONE);
    assertThat(site.counts("house")).containsExactly(1_500L, 1_500L);
    // The table on the first node has not shrunk, which is no reason to move more.
    assertThat(Stream.generate(watcher::look).limit(7)).noneMatch(WatcherTest::proposes);
  }

  @OnEachEngine(Engine.H2)
  void aNodeThatClientsKeepBusyIsNoticed(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 100);
    Watcher watcher = site.admin.watcher(Limits.NONE.withCallsPerSecond(1));

    Alert alert =
        nextAlert(() -> {
          IntStream.range(0, 100).forEach(id -> site.client.houses().between(id, id + 1));
          return watcher.look();
        });

    assertThat(alert.cause()).isEqualTo(Cause.TOO_BUSY);
    assertThat(alert.text()).startsWith("node-1 takes");
  }

  @OnEachEngine(Engine.H2)
  void aBusyNodeIsSplitOnlyWhereThatCanHelp(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 3, 100);
    var load = new AtomicReference<Load>();
    Watcher watcher = watcher(databases, Databases.urls(site.nodes), load);

    load.set(load(150, 90, 90));
    assertThat(nextAlert(watcher).text()).endsWith("add a node.");

    var hot =
        new Load.HotKey(
            "house", 7, Load.Access.READ, 120, .8, List.of("node-1"), null, Load.Remedy.NONE, null);
    load.set(new Load(1, load(150, 0, 0).nodes(), List.of(hot)));
    assertThat(nextAlert(watcher).text()).contains("one key alone");

    load.set(load(150, 20, 10));
    nextAlert(watcher).proposal().orElseThrow().apply(Throttle.NONE);
    assertThat(site.counts("house")).containsExactly(50L, 0L, 50L);

    load.set(load(0, 20, 155));
    assertThat(nextAlert(watcher).text()).contains("The last split has not helped");
  }

  @OnEachEngine(Engine.H2)
  void aSlowOrSilentNodeSetsOffNoMove(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 100);
    List<Proxy> proxies = site.nodes.stream().map(databases::proxy).toList();
    Watcher watcher = watcher(databases, Proxy.urls(proxies), new AtomicReference<>(load(150, 0)));
    Proxy idle = proxies.getLast();

    for (Runnable trouble :
        List.<Runnable>of(() -> idle.delay(Duration.ofMillis(550)), idle::hold)) {
      // A look that counts would be the third in a row.
      nextAlert(watcher);
      assertThat(Stream.of(watcher.look(), watcher.look())).noneMatch(WatcherTest::proposes);

      trouble.run();
      Alert alert = watcher.look().orElseThrow();
      assertThat(alert.cause()).isEqualTo(Cause.UNSETTLED);
      assertThat(alert.proposal()).isEmpty();

      idle.delay(Duration.ZERO);
      idle.resume();
      assertThat(Stream.of(watcher.look(), watcher.look())).noneMatch(WatcherTest::proposes);
    }
    assertThat(nextAlert(watcher).proposal().orElseThrow().plan().moves())
        .map(Plan.Move::to)
        .containsExactly("node-2");
  }

  /** With a limit of 100 calls a second, and loads that the test makes up. */
  private static Watcher watcher(Databases databases, String[] urls, AtomicReference<Load> load) {
    var cluster = databases.closeLater(new AdminCluster(ClusterConfig.ofUrls(urls), Progress.NONE));
    return new Lookout(cluster, Limits.NONE.withCallsPerSecond(100), load::get);
  }

  private static Load load(int... reads) {
    return new Load(
        1,
        IntStream.range(0, reads.length)
            .mapToObj(i -> new NodeLoad("node-" + (i + 1), reads[i], 0, false))
            .toList(),
        List.of());
  }

  /** A busy machine may make any look count for nothing. */
  private static Alert nextAlert(Watcher watcher) {
    return Stream.generate(watcher::look)
        .takeWhile(_ -> !Thread.currentThread().isInterrupted())
        .flatMap(Optional::stream)
        .filter(alert -> alert.cause() != Cause.UNSETTLED)
        .findFirst()
        .orElseThrow();
  }

  private static boolean proposes(Optional<Alert> look) {
    return look.flatMap(Alert::proposal).isPresent();
  }
}
