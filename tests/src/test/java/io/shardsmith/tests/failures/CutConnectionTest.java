package io.shardsmith.tests.failures;

import static io.shardsmith.tests.failures.Rig.account;
import static io.shardsmith.tests.failures.Rig.startsWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.failures.Bank.Card;
import io.shardsmith.tests.failures.Bank.Teller;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A write whose reply is lost is reported as in doubt, and is never sent again. */
class CutConnectionTest {
  @AutoClose private static final PerEngine<Rig> RIGS = new PerEngine<>(Rig::open);

  private static final BigDecimal FIVE = new BigDecimal("5.00");

  private final String id = UUID.randomUUID().toString().substring(0, 18);
  private final AtomicInteger runs = new AtomicInteger();
  private Rig rig;
  private Teller teller;

  @BeforeEach
  void openAnAccount(Engine engine) {
    rig = RIGS.on(engine);
    teller = rig.bank().teller();
    teller.open(account(id));
  }

  @OnEachEngine
  void aCommitThatRanIsInDoubt() {
    Throwable thrown =
        rig.failureWith(proxy -> proxy.cutAfter(Proxy.COMMIT), this::depositInTransaction);

    assertThat(thrown).isInstanceOf(OutcomeUnknownException.class).hasMessageContaining("node");
    assertThat(runs).hasValue(1);
    assertBalance("15.00");
  }

  @OnEachEngine
  void aCommitThatNeverArrivedIsInDoubtToo() {
    Throwable thrown =
        rig.failureWith(proxy -> proxy.cutBefore(Proxy.COMMIT), this::depositInTransaction);

    assertThat(thrown).isInstanceOf(OutcomeUnknownException.class);
    assertThat(runs).hasValue(1);
    assertBalance("10.00");
  }

  @OnEachEngine
  void aCutBeforeTheCommitIsARollback() {
    Throwable thrown =
        rig.failureWith(
            proxy -> proxy.cutAfter(startsWith("update account")), this::depositInTransaction);

    assertThat(thrown).isInstanceOf(RetryableException.class);
    assertThat(runs).hasValue(1);
    assertBalance("10.00");
  }

  @OnEachEngine
  void anAutocommitUpdateIsInDoubt() {
    Throwable thrown =
        rig.failureWith(
            proxy -> proxy.cutAfter(startsWith("update account")), () -> teller.deposit(id, FIVE));

    assertThat(thrown)
        .isInstanceOf(OutcomeUnknownException.class)
        .hasMessageContaining("Teller.deposit");
    assertBalance("15.00");
  }

  @OnEachEngine
  void anAutocommitInsertIsInDoubt() {
    var card = new Card(id, 1, 1, null);
    Throwable thrown =
        rig.failureWith(
            proxy -> proxy.cutAfter(startsWith("insert into card")), () -> teller.issue(card));

    assertThat(thrown).isInstanceOf(OutcomeUnknownException.class);
    assertThat(teller.cards(id)).containsExactly(card);
  }

  @OnEachEngine
  void aCollectionSaysWhichRowsAreInDoubt() {
    List<Card> cards = List.of(new Card(id, 1, 1, null), new Card(id, 2, 2, null));
    Throwable thrown =
        rig.failureWith(proxy -> proxy.cutAfter(Proxy.COMMIT), () -> teller.issueAll(cards));

    assertThat(thrown)
        .isInstanceOfSatisfying(
            OutcomeUnknownException.class,
            e -> assertThat(e.outcome().rowsInDoubt()).containsExactly(0, 1));
    assertThat(teller.cards(id)).containsExactlyInAnyOrderElementsOf(cards);
  }

  private void depositInTransaction() {
    rig.bank()
        .useTransaction(() -> {
          runs.incrementAndGet();
          teller.deposit(id, FIVE);
        });
  }

  private void assertBalance(String expected) {
    assertThat(teller.account(id).balance()).isEqualTo(new BigDecimal(expected));
  }
}
