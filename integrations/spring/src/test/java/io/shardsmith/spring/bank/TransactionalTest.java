package io.shardsmith.spring.bank;

import static io.shardsmith.runtime.TransactionOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.ReadOnlyException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.spi.ManagedTransaction;
import io.shardsmith.testkit.ShardedTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.TransactionUsageException;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

@SpringBootTest
@ShardedTest(Bank.class)
class TransactionalTest {
  private static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  @Autowired private Bank bank;
  @Autowired private Bank.Entries entries;
  @Autowired private Teller teller;
  @Autowired private TransactionTemplate template;

  private final List<String> heard = new ArrayList<>();

  @AfterEach
  void leavesNothingOnTheThread() {
    assertThat(ManagedTransaction.current(bank)).isEmpty();
    assertThat(TransactionSynchronizationManager.isSynchronizationActive()).isFalse();
  }

  @Test
  void commitsOrRollsBack() {
    teller.required(() -> add("kept"));
    refused(() -> teller.required(() -> addAndRefuse("undone")));

    assertThat(entries.texts()).containsExactly("kept");
  }

  @Test
  void bindsToOneKeyUnlessItIsDistributed() {
    assertThatThrownBy(() -> teller.required(() -> addForManyKeys("one key")))
        .hasCauseInstanceOf(CrossShardException.class);
    refused(() ->
        teller.distributed(() -> {
          addForManyKeys("undone");
          throw new Refused();
        }));
    teller.distributed(() -> addForManyKeys("kept"));

    assertThat(entries.texts()).hasSize(8).containsOnly("kept");
  }

  @Test
  void aParticipantsFailureDoomsItThoughItIsCaught() {
    assertThatThrownBy(() ->
            teller.required(() -> {
              add("outer");
              refused(() -> teller.supports(() -> addAndRefuse("inner")));
            }))
        .isInstanceOf(UnexpectedRollbackException.class);

    assertThat(entries.texts()).isEmpty();
  }

  @Test
  void suspendedWorkMayUseOtherKeysAndOutlivesTheRollback() {
    refused(() ->
        teller.required(() -> {
          add("before");
          teller.requiresNew(() -> entries.add(2, "new"));
          teller.notSupported(() -> entries.add(3, "none"));
          addAndRefuse("after");
        }));

    assertThat(entries.texts()).containsExactly("new", "none");
  }

  @Test
  void aNestedMethodUndoesOnlyItsOwnPart() {
    teller.required(() -> {
      add("a");
      refused(() ->
          teller.nested(() -> {
            teller.nested(() -> add("b"));
            teller.required(() -> addAndRefuse("c"));
          }));
      assertThatThrownBy(() -> teller.nested(() -> add("a")))
          .isInstanceOf(DuplicateKeyException.class);
      teller.nested(() -> add("d"));
    });

    assertThat(entries.texts()).containsExactly("a", "d");
  }

  @Test
  void aSavepointOutlivesARollbackToItAndThoseInsideItDoNot() {
    template.executeWithoutResult(status -> {
      add("a");
      Object outer = status.createSavepoint();
      add("b");
      Object inner = status.createSavepoint();
      add("c");
      status.rollbackToSavepoint(outer);
      add("d");
      assertThatThrownBy(() -> status.rollbackToSavepoint(inner))
          .isInstanceOf(TransactionUsageException.class);
      status.rollbackToSavepoint(outer);
      add("e");
    });

    assertThat(entries.texts()).containsExactly("a", "e");
  }

  @Test
  void mandatoryAndNeverSeeABodysTransaction() {
    assertThatThrownBy(() -> teller.mandatory(() -> add("alone")))
        .isInstanceOf(IllegalTransactionStateException.class);
    bank.useTransaction(() -> {
      teller.mandatory(() -> add("joined"));
      assertThatThrownBy(() -> teller.never(() -> add("never")))
          .isInstanceOf(IllegalTransactionStateException.class);
    });

    assertThat(entries.texts()).containsExactly("joined");
  }

  @Test
  void passesItsOptionsOn() {
    teller.serializable(() -> hasOptions(DEFAULTS.withIsolation(Isolation.SERIALIZABLE)));
    teller.withinAMinute(() -> hasOptions(DEFAULTS.withTimeout(Duration.ofMinutes(1))));
    assertThatThrownBy(() -> teller.readOnly(() -> add("a")))
        .hasCauseInstanceOf(ReadOnlyException.class);
  }

  @Test
  void refusesToJoinAWeakerIsolation() {
    assertThatThrownBy(() -> teller.required(() -> teller.serializable(() -> add("a"))))
        .isInstanceOf(IllegalTransactionStateException.class)
        .hasMessage("a SERIALIZABLE transaction cannot join one that is READ_COMMITTED");
  }

  @Test
  void callbacksWaitForTheBodyThatTheirMethodJoined() {
    bank.useTransaction(() -> {
      teller.required(this::listen);
      assertThat(heard).isEmpty();
    });
    refused(() ->
        bank.useTransaction(() -> {
          teller.required(this::listen);
          throw new Refused();
        }));

    assertThat(heard).containsExactly("commit", "ended: 0", "ended: 1");
  }

  @Test
  void bodiesAndHooksJoinAMethodsTransaction() {
    Runnable body = () -> bank.useTransaction(() -> bank.afterCommit(() -> heard.add("hook")));
    refused(() ->
        teller.required(() -> {
          body.run();
          throw new Refused();
        }));
    teller.required(body);

    assertThat(heard).containsExactly("hook");
  }

  private void listen() {
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            heard.add("commit");
          }

          @Override
          public void afterCompletion(int status) {
            heard.add("ended: " + status);
          }
        });
  }

  private void hasOptions(TransactionOptions expected) {
    assertThat(ManagedTransaction.current(bank).orElseThrow().options()).isEqualTo(expected);
  }

  private void add(String text) {
    entries.add(1, text);
  }

  private void addAndRefuse(String text) {
    add(text);
    throw new Refused();
  }

  private void addForManyKeys(String text) {
    for (int owner = 0; owner < 8; owner++) {
      entries.add(owner, text);
    }
  }

  private static void refused(Runnable work) {
    assertThatThrownBy(work::run).isInstanceOf(Refused.class);
  }
}
