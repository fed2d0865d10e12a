package io.shardsmith.tests.hotkeys;

import static io.shardsmith.tests.hotkeys.SkewedWriters.HOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Load;
import io.shardsmith.admin.Load.HotKey;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SaltingTest {
  private static final TenantKey HOT_POST = TenantKey.of("vote", HOT);

  @OnEachEngine
  void aHotKeyIsNamedSaltedAndUnsaltedUnderLoad(Databases databases) {
    assumeTrue(databases.engine() == Engine.POSTGRESQL || Boolean.getBoolean("salting.everywhere"));
    var site = new Site(databases);
    Admin admin = databases.closeLater(Admin.open(site.config));
    List<Forum> clients = List.of(site.forum, Site.open(databases, site.config));
    long start = System.nanoTime();
    try (var writers = new SkewedWriters(site, clients)) {
      Load load =
          Site.awaitLoad(
              () -> admin.statusWithKeyValues().load(),
              it ->
                  it.clients() == 2
                      && it.hotKeys().stream().anyMatch(key -> key.remedy() == Load.Remedy.SALT));
      Duration untilNamed = Duration.ofNanos(System.nanoTime() - start);
      HotKey hot = load.hotKeys().getFirst();
      assertThat(hot.value()).isEqualTo(Map.of("post", Long.toString(HOT)));
      assertThat(hot.access()).isEqualTo(Load.Access.WRITE);
      assertThat(hot.share()).isBetween(0.3, 0.5);
      double before = busiestOverMean(site, writers);
      assertThat(before).isGreaterThan(2);

      readThroughout(site, writers, () -> admin.salt(HOT_POST));
      double salted = busiestOverMean(site, writers);
      assertThat(salted).isLessThanOrEqualTo(1.3);
      site.forum.votes().count(HOT);
      assertThat(site.visited()).hasSize(4);
      assertThat(admin.salt(HOT_POST).isEmpty()).isTrue();

      readThroughout(site, writers, () -> admin.unsalt(HOT_POST));
      site.forum.votes().count(HOT);
      assertThat(site.visited()).isEqualTo(hot.nodes());
      IO.println(
          "%s: named after %d ms; the busiest node took %.2f times the mean, and %.2f when salted"
              .formatted(databases.engine(), untilNamed.toMillis(), before, salted));
    }
    assertThat(site.rowsByNode().stream().mapToLong(it -> it).sum()).isEqualTo(site.wholeRows());
    assertThat(admin.verify().findings()).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> admin.salt(TenantKey.of("forum_member", "ann")))
        .withMessageContaining("forum_member is not @Saltable");
  }

  /** Compares the key's reads with the oracle's before, during and after a change. */
  private static void readThroughout(Site site, SkewedWriters writers, Supplier<Plan> change) {
    Runnable compare = () -> writers.betweenWrites(() -> site.assertReadsEqualTheOracles(HOT));
    compare.run();
    var changing = CompletableFuture.supplyAsync(change, Thread.ofPlatform()::start);
    try {
      while (!changing.isDone()) {
        compare.run();
        LockSupport.parkNanos(100_000_000);
      }
    } finally {
      assertThat(changing.join().moves()).hasSize(3);
    }
    compare.run();
  }

  /** Counts where a thousand writes land in the databases themselves. */
  private static double busiestOverMean(Site site, SkewedWriters writers) {
    List<Long> before = site.rowsByNode();
    writers.burst(1000);
    List<Long> after = site.rowsByNode();
    var gained =
        IntStream.range(0, 4).mapToLong(i -> after.get(i) - before.get(i)).summaryStatistics();
    return (double) gained.getMax() / gained.getAverage();
  }
}
