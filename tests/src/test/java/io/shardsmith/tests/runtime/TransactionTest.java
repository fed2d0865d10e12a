package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Plan;
import io.shardsmith.tests.runtime.Club.Visit;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

class TransactionTest extends ClubTest {
  @OnEachEngine
  void commitsWhenTheBodyReturns() {
    int seenInside =
        club.inTransaction(() -> {
          club.members().add(Member.of(1, "a"));
          club.visits().add(Visit.of(1, 1));
          assertThat(cluster.rowsIn("visit")).isZero();
          return club.visits().of(1).size();
        });

    assertThat(seenInside).isOne();
    assertThat(club.visits().all()).containsExactly(Visit.of(1, 1));
  }

  @OnEachEngine
  void rollsBackAndKeepsTheCheckedException() {
    var failure = new IOException();

    assertThatThrownBy(() ->
            club.useTransaction(() -> {
              club.useTransaction(() -> club.visits().add(Visit.of(1, 1)));
              throw failure;
            }))
        .isSameAs(failure);
    assertThat(club.visits().all()).isEmpty();
  }

  @OnEachEngine
  void refusesASecondKeyEvenOnTheSameNode() {
    long one = cluster.key(0, 0);
    long other = cluster.key(0, 1);
    club.members().add(Member.of(other, "other"));
    List<Runnable> secondKeys =
        List.of(
            () -> club.visits().of(other),
            () -> club.visits().add(Visit.of(other, 1)),
            () -> club.visits().addAll(List.of(Visit.of(one, 2), Visit.of(other, 1))),
            () -> club.visits().ofAll(List.of(one, other)),
            () -> club.members().byEmail("other"),
            () -> club.visits().all(),
            () -> club.visits().scaleAll(2),
            () -> club.plans().add(Plan.of(1, "basic")),
            () -> club.onEachNode((node, _) -> node));

    for (Runnable second : secondKeys) {
      assertThatThrownBy(() ->
              club.useTransaction(() -> {
                club.visits().add(Visit.of(one, 1));
                second.run();
              }))
          .isInstanceOf(CrossShardException.class);
    }
    assertThat(club.visits().all()).isEmpty();
  }

  @OnEachEngine
  void readingAReplicatedTableBindsNothing() {
    club.plans().add(Plan.of(1, "basic"));

    for (int node = 0; node < ClubCluster.NODES; node++) {
      long key = cluster.key(node, 0);
      club.useTransaction(() -> {
        club.visits().add(Visit.of(key, club.plans().get(1).orElseThrow().id()));
        assertThat(club.plans().get(1)).isPresent();
        assertThat(club.visits().ofAll(List.of(key, key))).hasSize(1);
      });
    }
    assertThat(club.visits().all()).hasSize(ClubCluster.NODES);
  }

  @OnEachEngine
  void aCaughtFailureStillDoomsIt() {
    club.members().add(Member.of(2, "taken"));
    List<Runnable> failures =
        List.of(
            () -> club.visits().add(Visit.of(1, 1)),
            () -> club.members().add(Member.of(1, "taken")),
            () -> club.visits().saveAll(List.of(Visit.of(1, 1), Visit.of(1, 99))),
            () ->
                club.useTransaction(() -> {
                  throw new IllegalStateException();
                }));

    for (Runnable failing : failures) {
      assertThatThrownBy(() ->
              club.useTransaction(() -> {
                club.visits().add(Visit.of(1, 1));
                assertThat(catchThrowable(failing::run)).isNotNull();
              }))
          .isInstanceOf(RolledBackException.class);
    }
    assertThat(club.visits().all()).isEmpty();
    assertThat(club.members().get(1)).isEmpty();
  }

  @OnEachEngine
  void aStaleVersionIsRefused() {
    club.visits().add(Visit.of(1, 1));
    Visit saved = club.visits().save(Visit.of(1, 1));

    assertThatThrownBy(() -> club.visits().save(Visit.of(1, 1)))
        .isInstanceOf(StaleRowException.class)
        .hasMessageStartingWith("Visits.save: ");
    assertThat(club.visits().of(1)).containsExactly(saved);
  }

  @OnEachEngine
  void aConnectionLostBeforeTheCommitIsRetryableAndRunsTheBodyOnce(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    long key = cluster.key(1, 0);
    var runs = new AtomicInteger();
    client.proxy(1).cutAfter(sql -> sql.startsWith("update"));

    assertThatThrownBy(() ->
            client
                .club()
                .useTransaction(() -> {
                  runs.incrementAndGet();
                  client.club().visits().add(Visit.of(key, 1));
                  client.club().visits().extend(key);
                }))
        .isInstanceOf(RetryableException.class)
        .hasMessageContainingAll("Visits.extend", "node-2");
    assertThat(runs).hasValue(1);
    assertThat(club.visits().all()).isEmpty();
  }
}
