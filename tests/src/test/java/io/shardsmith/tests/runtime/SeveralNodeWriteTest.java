package io.shardsmith.tests.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.StaleRowException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.runtime.Club.Visit;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

class SeveralNodeWriteTest extends ClubTest {
  @OnEachEngine
  void aRowThatTheLastNodeRejectsStoresNothing() {
    List<Visit> batch = oneOnEachNode();
    club.visits().add(batch.getLast());

    assertThatThrownBy(() -> club.visits().addAll(batch))
        .isInstanceOf(DuplicateKeyException.class)
        .hasMessageContainingAll("Visits.addAll", "node-3");
    assertThat(club.visits().all()).containsExactly(batch.getLast());
  }

  @OnEachEngine
  void aMissingRowUpdatesNothing() {
    List<Visit> batch = oneOnEachNode();
    club.visits().addAll(batch.subList(0, 2));

    assertThatThrownBy(() -> club.visits().saveAll(batch)).isInstanceOf(StaleRowException.class);
    assertThat(club.visits().all()).containsExactlyInAnyOrderElementsOf(batch.subList(0, 2));
  }

  @OnEachEngine
  void aLostCommitSaysWhichRowsAreStored(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    List<Visit> batch = oneOnEachNode();
    client.proxy(1).cutBefore(Proxy.COMMIT);

    var failure =
        (OutcomeUnknownException) catchThrowable(() -> client.club().visits().addAll(batch));

    assertThat(failure.outcome())
        .isEqualTo(
            new WriteOutcome(
                List.of("node-1", "node-3"), List.of("node-2"), List.of(0, 2), List.of(1)));
    assertThat(club.visits().all()).containsExactlyInAnyOrder(batch.get(0), batch.get(2));
  }

  @OnEachEngine
  void aScatterWriteCountsExactlyAndFailsWhole() {
    club.visits().addAll(LongStream.range(0, 40).mapToObj(id -> Visit.of(id, id)).toList());
    club.visits().add(new Visit(cluster.key(2, 0), -1, Integer.MAX_VALUE, 0));

    assertThatThrownBy(() -> club.visits().scaleAll(2)).isInstanceOf(DatabaseException.class);
    assertThat(club.visits().all()).filteredOn(visit -> visit.minutes() == 30).hasSize(40);
    assertThat(club.visits().removeFrom(15)).isEqualTo(25);
    assertThat(club.visits().scaleAll(1)).isEqualTo(16);
  }

  @OnEachEngine
  void aLockWaitIsBoundedAndRollsBackEverywhere(Databases databases) {
    Club impatient =
        databases.closeLater(
            ShardedClub.open(cluster.config().withLockTimeout(Duration.ofMillis(100))));
    club.visits().addAll(oneOnEachNode());

    club.useTransaction(() -> {
      club.visits().lock(cluster.key(1, 0));
      assertThatThrownBy(() -> impatient.visits().scaleAll(2))
          .isExactlyInstanceOf(RetryableException.class);
    });

    assertThat(club.visits().all()).containsExactlyInAnyOrderElementsOf(oneOnEachNode());
  }

  @OnEachEngine
  void aLargeCollectionIsWrittenWhole() {
    List<Visit> visits = LongStream.range(0, 17_000).mapToObj(id -> Visit.of(id % 50, id)).toList();

    club.visits().addAll(visits);

    assertThat(new HashSet<>(club.visits().all())).isEqualTo(new HashSet<>(visits));
  }

  @OnEachEngine
  void aWriteThatReturnsTooManyRowsChangesNothing(Databases databases) {
    Club limited = databases.closeLater(ShardedClub.open(cluster.config().withGatherLimit(2)));
    club.visits().addAll(oneOnEachNode());

    assertThatThrownBy(() -> limited.visits().drain())
        .isInstanceOf(LimitExceededException.class)
        .hasMessageStartingWith("Visits.drain: ");
    assertThat(club.visits().drain()).hasSize(ClubCluster.NODES);
  }

  private List<Visit> oneOnEachNode() {
    return IntStream.range(0, ClubCluster.NODES)
        .mapToObj(node -> Visit.of(cluster.key(node, 0), 1))
        .toList();
  }
}
