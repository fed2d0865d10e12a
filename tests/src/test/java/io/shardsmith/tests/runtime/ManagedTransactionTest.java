package io.shardsmith.tests.runtime;

import static io.shardsmith.runtime.TransactionOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.spi.ManagedTransaction;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.runtime.Club.Visit;
import java.util.ArrayList;

class ManagedTransactionTest extends ClubTest {
  @OnEachEngine
  void callsAndBodiesJoinItUntilItEnds() {
    var outcomes = new ArrayList<Boolean>();
    ManagedTransaction transaction = begin();
    transaction.afterEnd(outcomes::add);
    club.visits().add(Visit.of(1, 1));
    club.useTransaction(() -> club.visits().add(Visit.of(1, 2)));
    assertThat(cluster.rowsIn("visit")).isZero();

    transaction.commit();

    assertThat(outcomes).containsExactly(true);
    assertThat(ManagedTransaction.current(club)).isEmpty();
    assertThat(club.visits().all()).hasSize(2);
  }

  @OnEachEngine
  void whatRunsWhileItIsSuspendedOutlivesItsRollback() {
    ManagedTransaction outer = begin();
    club.visits().add(Visit.of(1, 1));
    assertThatIllegalStateException().isThrownBy(this::begin);

    outer.suspend();
    club.useTransaction(() -> club.visits().add(Visit.of(2, 1)));
    outer.resume();
    club.visits().add(Visit.of(1, 2));
    outer.rollBack();

    assertThat(club.visits().all()).containsExactly(Visit.of(2, 1));
  }

  @OnEachEngine
  void aSavepointUndoesItsWritesAndItsFailure() {
    ManagedTransaction transaction = begin();
    club.visits().add(Visit.of(1, 1));
    transaction.openSavepoint();
    club.visits().add(Visit.of(1, 2));
    transaction.setRollbackOnly(new IllegalStateException());
    transaction.rollBackSavepoint();
    transaction.commit();

    assertThat(club.visits().all()).containsExactly(Visit.of(1, 1));
  }

  @OnEachEngine
  void aParticipantCanDoomItButNotEndIt() {
    var outcomes = new ArrayList<Boolean>();
    assertThatThrownBy(() ->
            club.useTransaction(() -> {
              club.visits().add(Visit.of(1, 1));
              ManagedTransaction joined = ManagedTransaction.current(club).orElseThrow();
              joined.afterEnd(outcomes::add);
              assertThatIllegalStateException().isThrownBy(joined::commit);
              joined.setRollbackOnly(new IllegalStateException());
            }))
        .isInstanceOf(RolledBackException.class);

    assertThat(outcomes).containsExactly(false);
    assertThat(club.visits().all()).isEmpty();
  }

  @OnEachEngine
  void tellsALostReplyFromARollback(Databases databases) {
    ClubCluster.Proxied client = cluster.proxied(databases);
    ManagedTransaction transaction = ManagedTransaction.begin(client.club(), DEFAULTS, false);
    client.club().visits().add(Visit.of(cluster.key(0, 0), 1));
    client.proxy(0).cutAfter(Proxy.COMMIT);

    assertThatThrownBy(transaction::commit).isInstanceOf(OutcomeUnknownException.class);

    assertThat(transaction.failure()).containsInstanceOf(OutcomeUnknownException.class);
  }

  private ManagedTransaction begin() {
    return ManagedTransaction.begin(club, DEFAULTS, false);
  }
}
