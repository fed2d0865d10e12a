package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.index.Index;
import io.shardsmith.runtime.index.Janitor;
import io.shardsmith.runtime.transaction.Call;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.runtime.Club.Member;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** Stops a writer before each of its statements, while others contend for the same term. */
class IndexCrashTest extends ClubTest {
  private static final List<String> TERMS = List.of("e", "f");

  private Databases databases;
  private Club rival;
  private Runnable sweep;
  private long writersKey;
  private long rivalsKey;

  @BeforeEach
  void contenders(Databases databases) {
    this.databases = databases;
    rival =
        databases.closeLater(
            ShardedClub.open(cluster.config().withLockTimeout(Duration.ofMillis(60))));
    Cluster sweeper = databases.closeLater(new Cluster(cluster.config(), ShardedClub.MODEL));
    sweep = () -> sweepWith(sweeper);
    writersKey = cluster.key(0, 0);
    rivalsKey = cluster.key(1, 0);
  }

  @OnEachEngine
  void insert() {
    atEachStep(
        () -> {}, writer -> () -> writer.club().members().add(Member.of(writersKey, "e")), "e");
  }

  @OnEachEngine
  void update() {
    atEachStep(
        () -> club.members().add(Member.of(writersKey, "f")),
        writer -> () -> writer.club().members().save(Member.of(writersKey, "e")),
        "e");
  }

  @OnEachEngine
  void delete() {
    atEachStep(
        () -> club.members().add(Member.of(writersKey, "e")),
        writer ->
            () ->
                writer
                    .club()
                    .useTransaction(
                        () -> writer.club().members().remove(Member.of(writersKey, "e"))),
        null);
  }

  @OnEachEngine
  void takeover() {
    // The rival brings the stale entry's own key back, which a late takeover must notice.
    atEachStep(
        this::leaveStaleEntry,
        writer -> () -> writer.club().members().add(Member.of(writersKey, "e")),
        "e");
  }

  @OnEachEngine
  void sweep() {
    atEachStep(
        this::leaveStaleEntry,
        writer -> {
          var sweeper =
              new Cluster(ClusterConfig.ofUrls(Proxy.urls(writer.proxies())), ShardedClub.MODEL);
          return () -> {
            try (sweeper) {
              sweepWith(sweeper);
            }
          };
        },
        null);
  }

  private void atEachStep(
      Runnable setUp, Function<ClubCluster.Proxied, Runnable> write, @Nullable String written) {
    ClubCluster.Proxied survivor = cluster.proxied(databases);
    boolean stopped = true;
    int step = 0;
    while (stopped) {
      step++;
      for (boolean forGood : List.of(false, true)) {
        cluster.emptied();
        setUp.run();
        ClubCluster.Proxied writer = forGood ? cluster.proxied(databases) : survivor;
        var stop = new Stop(writer, step, write.apply(writer));
        stopped = stop.wasReached();
        boolean rivalWon = contend(rivalsKey);
        assertIndexIsTrue();

        boolean acknowledged = forGood ? stop.kill() : stop.resume();

        assertIndexIsTrue();
        assertThat(club.members().get(rivalsKey).isPresent()).isEqualTo(rivalWon);
        if (acknowledged && written != null) {
          assertThat(club.members().get(writersKey)).contains(Member.of(writersKey, written));
        }
        assertNoTermIsBlocked();
      }
    }
    assertThat(step).as("steps that were tried").isGreaterThan(2);
  }

  private boolean contend(long key) {
    try {
      rival.members().add(Member.of(key, "e"));
      return true;
    } catch (DuplicateKeyException | RetryableException _) {
      return false;
    } finally {
      sweep.run();
    }
  }

  private void assertIndexIsTrue() {
    List<Member> rows = club.members().all();
    assertThat(rows).extracting(Member::email).doesNotHaveDuplicates();
    // A list of terms never takes a remembered shortcut past the index.
    assertThat(club.members().byEmails(TERMS)).containsAll(rows);
  }

  private void assertNoTermIsBlocked() {
    club.members().removeAll(club.members().all());
    club.members()
        .addAll(List.of(Member.of(cluster.key(2, 0), "e"), Member.of(cluster.key(2, 1), "f")));
  }

  private void leaveStaleEntry() {
    club.members().add(Member.of(rivalsKey, "e"));
    cluster.inside(1).update("delete from member");
  }

  private static void sweepWith(Cluster client) {
    new Janitor(new Index(Club_MemberByEmailIndex.INDEX, client.vendor()))
        .sweep(Call.inBackground(client.map()));
  }
}
