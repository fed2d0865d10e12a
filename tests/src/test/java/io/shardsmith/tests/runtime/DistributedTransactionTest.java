package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Cluster;
import io.shardsmith.runtime.transaction.Recovery;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Plan;
import io.shardsmith.tests.runtime.Club.Visit;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.Stream;

class DistributedTransactionTest extends ClubTest {

  @OnEachEngine
  void commitsOnEveryNodeAndSeesItsOwnWrites() {
    club.useDistributedTransaction(() -> {
      visitEachNode(club);
      club.visits().addAll(List.of(Visit.of(cluster.key(0, 0), 2), Visit.of(cluster.key(2, 0), 2)));
      assertThat(club.visits().scaleAll(2)).isEqualTo(5);
      assertThat(club.visits().all()).hasSize(5);
      assertThat(club.visits().streamAll()).hasSize(5);
      assertThat(cluster.rowsIn("visit")).isZero();
    });

    assertThat(club.visits().all()).hasSize(5).allMatch(visit -> visit.minutes() == 60);
  }

  @OnEachEngine
  void rollsBackOnEveryNode() {
    List<Runnable> failures =
        List.of(
            () -> club.visits().add(Visit.of(cluster.key(2, 0), 1)),
            () -> club.plans().add(Plan.of(1, "basic")));

    for (Runnable failing : failures) {
      assertThatThrownBy(() ->
              club.useDistributedTransaction(() -> {
                visitEachNode(club);
                failing.run();
              }))
          .isInstanceOfAny(DuplicateKeyException.class, CrossShardException.class);
      assertThat(club.visits().all()).isEmpty();
    }
  }

  @OnEachEngine
  void preparesNothingWhenOneNodeIsWritten(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    client.proxies().forEach(Proxy::startRecording);

    client
        .club()
        .useDistributedTransaction(() -> {
          client.club().visits().of(cluster.key(0, 0));
          client.club().visits().add(Visit.of(cluster.key(1, 0), 1));
          client.club().visits().add(Visit.of(cluster.key(1, 1), 1));
        });

    assertThat(club.visits().all()).hasSize(2);
    assertThat(client.proxy(1).statements())
        .isNotEmpty()
        .noneMatch(sql -> sql.matches("(xa )?prepare .*"));
  }

  @OnEachEngine(Engine.MARIADB)
  void anEarlierCallsDeadlineDoesNotFailTheCommit() throws InterruptedException {
    Duration limit = Duration.ofSeconds(1);

    club.useDistributedTransaction(() -> {
      club.visits().add(Visit.of(cluster.key(0, 0), 1));
      club.withDeadline(limit, () -> club.visits().of(cluster.key(1, 0)));
      Thread.sleep(limit);
    });

    assertThat(club.visits().all()).hasSize(1);
  }

  @OnEachEngine
  void keepsGlobalIndexes() {
    Member first = Member.of(cluster.key(0, 0), "e");
    Member second = Member.of(cluster.key(1, 0), "f");

    assertThatThrownBy(() ->
            club.useDistributedTransaction(() -> {
              club.members().add(first);
              club.members().add(Member.of(second.id(), "e"));
            }))
        .isInstanceOf(DuplicateKeyException.class);
    club.useDistributedTransaction(() -> {
      club.members().add(first);
      club.members().add(second);
      assertThat(club.members().byCity("Oslo")).hasSize(2);
    });

    assertThat(club.members().byEmails(List.of("e", "f"))).containsExactlyInAnyOrder(first, second);
  }

  @OnEachEngine
  void aDeadlockAcrossNodesEndsInARetryableError(Databases databases) {
    Club client =
        databases.closeLater(
            ShardedClub.open(cluster.config().withLockTimeout(Duration.ofMillis(200))));
    visitEachNode(club);
    var bothHoldOne = new CyclicBarrier(2);

    List<Throwable> failures =
        Stream.of(0, 1)
            .map(first ->
                CompletableFuture.supplyAsync(
                    () ->
                        catchThrowable(() ->
                            client.useDistributedTransaction(() -> {
                              client.visits().extend(cluster.key(first, 0));
                              bothHoldOne.await();
                              client.visits().extend(cluster.key(1 - first, 0));
                            })),
                    Thread::startVirtualThread))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .filter(Objects::nonNull)
            .toList();

    assertThat(failures).isNotEmpty().allMatch(RetryableException.class::isInstance);
    assertThat(club.visits().ofAll(List.of(cluster.key(0, 0), cluster.key(1, 0))))
        .extracting(Visit::minutes)
        .containsOnly(32 - failures.size());
  }

  @OnEachEngine
  void anotherClientEndsItRightlyWhereverItsOwnerStops(Databases databases) {
    var recovery =
        new Recovery(databases.closeLater(new Cluster(cluster.config(), ShardedClub.MODEL)));
    ClubCluster.Proxied survivor = cluster.proxied(databases);
    var outcomes = new HashSet<Integer>();
    boolean stopped = true;
    for (int step = 1; stopped; step++) {
      for (boolean forGood : List.of(false, true)) {
        cluster.emptied();
        ClubCluster.Proxied owner = forGood ? cluster.proxied(databases) : survivor;
        var stop =
            new Stop(
                owner,
                step,
                () -> owner.club().useDistributedTransaction(() -> visitEachNode(owner.club())));
        stopped = stop.wasReached();
        tryTwice(recovery);
        // H2 needs a restart to roll back a dead client's branch, which H2RecoveryTest covers.
        boolean killed =
            forGood
                && (databases.engine() != Engine.H2
                    || step <= ClubCluster.NODES + 1
                    || cluster.rowsIn("visit") > 0);

        boolean acknowledged = killed ? stop.kill() : stop.resume();
        Waits.until(() ->
            tryTwice(recovery)
                && nothingIsPrepared()
                && cluster.rowsIn("shardsmith_decision") == 0);
        int stored = club.visits().all().size();
        assertThat(stored)
            .as("after step %d", step)
            .isIn(acknowledged ? List.of(3) : List.of(0, 3));
        if (!acknowledged) {
          outcomes.add(stored);
        }
      }
    }
    assertThat(outcomes).contains(0);
  }

  @OnEachEngine(Engine.H2)
  void aClientThatHasNotHeardOfANewNodeKeepsTheDecisions(Databases databases) {
    var recovery =
        new Recovery(databases.closeLater(new Cluster(cluster.config(), ShardedClub.MODEL)));
    // With no new epoch, no client reads the members again.
    cluster.inside(0).update("update shardsmith_node set members_version = members_version + 1");
    cluster.inside(1).update("insert into shardsmith_decision values (?)", UUID.randomUUID());

    recovery.runOnce();
    long kept = cluster.rowsIn("shardsmith_decision");
    cluster.inside(0).update("update shardsmith_node set members_version = members_version - 1");
    recovery.runOnce();

    assertThat(kept).isPositive();
    assertThat(cluster.rowsIn("shardsmith_decision")).isZero();
  }

  @OnEachEngine
  void aCommitWhoseReplyIsLostIsFinishedByAnyOpenClient(Databases databases) {
    ClubCluster.Proxied owner = cluster.proxied(databases);
    owner.proxy(0).cutAfter(Proxy.COMMIT);

    assertThatThrownBy(
            () -> owner.club().useDistributedTransaction(() -> visitEachNode(owner.club())))
        .isInstanceOf(OutcomeUnknownException.class);
    owner.club().close();

    assertThat(club.visits().all()).as("the deciding node has committed").isNotEmpty();
    Waits.until(this::nothingIsPrepared);
    assertThat(club.visits().all()).hasSize(ClubCluster.NODES);
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void anOwnerThatHangsLosesItsPreparedBranches(Databases databases) {
    ClubCluster.Proxied owner = cluster.proxied(databases);
    Trap hang = owner.proxy(0).holdBefore(Proxy.COMMIT);
    CompletableFuture<Void> work =
        inBackground(
            () -> owner.club().useDistributedTransaction(() -> visitEachNode(owner.club())));
    hang.awaitSprung();
    assertThat(nothingIsPrepared()).isFalse();

    Waits.until(this::nothingIsPrepared);
    hang.release();

    assertThatThrownBy(work::join).hasCauseInstanceOf(OutcomeUnknownException.class);
    assertThat(club.visits().all()).isEmpty();
  }

  /** A live owner's branch may refuse to be finished by another session. */
  private static boolean tryTwice(Recovery recovery) {
    return Stream.generate(() -> catchThrowable(recovery::runOnce)).limit(2).toList().getLast()
        == null;
  }

  private void visitEachNode(Club client) {
    for (int node = 0; node < ClubCluster.NODES; node++) {
      client.visits().add(Visit.of(cluster.key(node, 0), 1));
    }
  }
}
