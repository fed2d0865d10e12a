package io.shardsmith.tests.runtime;

import static io.shardsmith.runtime.TransactionOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.ReadOnlyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.runtime.Club.Member;
import io.shardsmith.tests.runtime.Club.Plan;
import io.shardsmith.tests.runtime.Club.Visit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

class TransactionOptionsTest extends ClubTest {
  @OnEachEngine
  void repeatableReadHoldsForOneTransactionOnly(Databases databases) {
    Club single = databases.closeLater(ShardedClub.open(cluster.config().withPoolSize(1)));

    for (Isolation isolation : List.of(Isolation.REPEATABLE_READ, Isolation.READ_COMMITTED)) {
      int grewBy =
          single.inTransaction(
              DEFAULTS.withIsolation(isolation),
              () -> {
                int before = single.visits().of(1).size();
                club.visits().add(Visit.of(1, before));
                return single.visits().of(1).size() - before;
              });
      assertThat(grewBy).isEqualTo(isolation == Isolation.READ_COMMITTED ? 1 : 0);
    }
  }

  @OnEachEngine
  void aSnapshotFindsARowWhoseEntryIsGone() {
    club.members().add(Member.of(1, "e"));

    club.useTransaction(
        DEFAULTS.withIsolation(Isolation.REPEATABLE_READ),
        () -> {
          club.members().get(1);
          inBackground(() -> club.members().remove(Member.of(1, "e"))).join();
          Waits.until(() -> cluster.rowsIn(ClubCluster.EMAIL_ENTRIES) == 0);
          assertThat(club.members().byEmail("e")).isPresent();
        });
  }

  @OnEachEngine
  void aReadOnlyTransactionRefusesEveryWrite() {
    List<Runnable> writes =
        List.of(
            () -> club.visits().add(Visit.of(1, 1)),
            () -> club.members().add(Member.of(1, "e")),
            () -> club.visits().extend(1),
            () -> club.plans().add(Plan.of(1, "basic")));

    for (Runnable write : writes) {
      assertThatThrownBy(() -> club.useTransaction(DEFAULTS.asReadOnly(), write::run))
          .isInstanceOf(ReadOnlyException.class);
    }
  }

  @OnEachEngine
  void aTransactionPastItsTimeoutDoesNotCommit() {
    assertThatThrownBy(() ->
            club.useTransaction(
                DEFAULTS.withTimeout(Duration.ofMillis(100)),
                () -> {
                  club.visits().add(Visit.of(1, 1));
                  Thread.sleep(150);
                }))
        .isInstanceOf(DeadlineExceededException.class);
    assertThat(club.visits().all()).isEmpty();
  }

  @OnEachEngine
  void retriesSeeThroughAFrameworksException() {
    var runs = new AtomicInteger();

    club.useTransaction(
        DEFAULTS.withRetries(1),
        () -> {
          club.visits().add(Visit.of(1, 1));
          if (runs.incrementAndGet() == 1) {
            throw new IllegalStateException(new RetryableException("a deadlock", "node-1", null));
          }
        });

    assertThat(runs).hasValue(2);
    assertThat(club.visits().all()).hasSize(1);
  }

  @OnEachEngine
  void retriesRunTheBodyAgainOnlyAfterADefiniteRollback(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    long key = cluster.key(0, 0);
    var runs = new AtomicInteger();
    var commits = new AtomicInteger();
    Transactions.Action<RuntimeException> body =
        () -> {
          client.club().afterCommit(commits::incrementAndGet);
          client.club().visits().add(Visit.of(key, runs.incrementAndGet()));
        };

    client.proxy(0).cutAfter(sql -> sql.contains("visit"));
    client.club().useTransaction(DEFAULTS.withRetries(3), body);
    client.proxy(0).cutBefore(Proxy.COMMIT);
    assertThatThrownBy(() -> client.club().useTransaction(DEFAULTS.withRetries(3), body))
        .isInstanceOf(OutcomeUnknownException.class);

    assertThat(runs).hasValue(3);
    assertThat(commits).hasValue(1);
    assertThat(club.visits().all()).containsExactly(Visit.of(key, 2));
  }

  @OnEachEngine
  void aHookRunsAfterTheCommitAndOutsideTheTransaction() {
    var seen = new ArrayList<Visit>();

    club.useTransaction(() -> {
      club.afterCommit(() -> {
        throw new IllegalStateException("does not stop the next hook");
      });
      club.afterCommit(() -> seen.addAll(club.visits().all()));
      club.visits().add(Visit.of(1, 1));
    });

    assertThat(seen).containsExactly(Visit.of(1, 1));
  }

  @OnEachEngine
  void aSavepointUndoesOnlyItsOwnPart() {
    var hooks = new ArrayList<String>();

    club.useDistributedTransaction(() -> {
      club.visits().add(Visit.of(cluster.key(0, 0), 1));
      assertThatThrownBy(() ->
              club.useSavepoint(() -> {
                club.afterCommit(() -> hooks.add("undone"));
                club.useSavepoint(() -> club.visits().add(Visit.of(cluster.key(1, 0), 2)));
                club.visits().add(Visit.of(cluster.key(0, 0), 1));
              }))
          .isInstanceOf(DuplicateKeyException.class);
      club.useSavepoint(() -> {
        club.afterCommit(() -> hooks.add("kept"));
        club.visits().add(Visit.of(cluster.key(1, 0), 3));
      });
    });

    assertThat(club.visits().all()).extracting(Visit::id).containsExactlyInAnyOrder(1L, 3L);
    assertThat(hooks).containsExactly("kept");
  }

  @OnEachEngine
  void aTermStaysClaimedAcrossARolledBackSavepoint(Databases databases) {
    Club rival =
        databases.closeLater(
            ShardedClub.open(cluster.config().withLockTimeout(Duration.ofMillis(100))));
    Member member = Member.of(cluster.key(0, 0), "e");

    club.useTransaction(() -> {
      assertThatThrownBy(() ->
              club.useSavepoint(() -> {
                club.members().add(member);
                throw new IOException();
              }))
          .isInstanceOf(IOException.class);
      club.members().add(member);
      assertThatThrownBy(() -> rival.members().add(Member.of(cluster.key(1, 0), "e")))
          .isInstanceOf(RetryableException.class);
    });

    assertThat(club.members().all()).containsExactly(member);
  }
}
