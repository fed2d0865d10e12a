package io.shardsmith.micronaut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micronaut.context.ApplicationContext;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.Isolation;
import io.shardsmith.runtime.ReadOnlyException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.spi.ManagedTransaction;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import jakarta.transaction.TransactionalException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;

class TransactionalTest {
  private final IOException failure = new IOException("a checked exception");

  private ApplicationContext context;
  private Teller teller;
  private Bank bank;

  @BeforeEach
  void start(Databases databases) {
    context = Applications.start(databases, Map.of());
    teller = context.getBean(Teller.class);
    bank = context.getBean(Bank.class);
  }

  @OnEachEngine
  void eachPropagationKeepsWhatItShould() throws Exception {
    teller.required(() -> teller.mandatory(() -> add(1, "committed")));
    teller.never(() -> add(1, "never"));
    assertFails(() -> teller.atomic(() -> addAndFail(1, "atomic")));
    assertFails(() -> teller.supports(() -> addAndFail(1, "supported alone")));
    assertFails(() ->
        teller.required(() -> {
          add(1, "before");
          teller.required(() -> add(1, "joined"));
          teller.supports(() -> add(1, "supported inside"));
          teller.requiresNew(() -> add(2, "new"));
          assertFails(() -> teller.requiresNew(() -> addAndFail(3, "new, and failed")));
          assertFails(() -> teller.notSupported(() -> addAndFail(4, "outside")));
          addAndFail(1, "after");
        }));

    assertThat(bank.entries().all())
        .containsExactlyInAnyOrder("committed", "never", "supported alone", "new", "outside");
  }

  @OnEachEngine(Engine.H2)
  void aCaughtFailureOfAJoinedMethodStillRollsBack() {
    assertThatThrownBy(() ->
            teller.required(() -> assertFails(() -> teller.required(() -> addAndFail(1, "half")))))
        .isInstanceOf(RolledBackException.class);

    assertThat(bank.entries().all()).isEmpty();
  }

  @OnEachEngine(Engine.H2)
  void anExceptionThatIsExemptCommitsAndIsThrown() {
    assertFails(() -> teller.keepingOnIoException(() -> addAndFail(1, "kept")));
    assertThatThrownBy(() ->
            teller.keepingOnIoException(() -> {
              add(1, "one key");
              add(2, "another");
            }))
        .isInstanceOf(CrossShardException.class);

    assertThat(bank.entries().all()).containsExactly("kept");
  }

  @OnEachEngine(Engine.H2)
  void optionsReachTheTransaction() throws Exception {
    teller.reading(() ->
        assertThat(ManagedTransaction.current(bank).orElseThrow().options())
            .isEqualTo(
                new TransactionOptions(Isolation.SERIALIZABLE, true, Duration.ofSeconds(90), 0)));
    assertThatThrownBy(() -> teller.reading(() -> add(1, "refused")))
        .isInstanceOf(ReadOnlyException.class);

    var attempts = new AtomicInteger();
    teller.distributed(() -> {
      int attempt = attempts.incrementAndGet();
      add(1, "first key, attempt " + attempt);
      add(2, "second key, attempt " + attempt);
      if (attempt < 3) {
        throw new RetryableException("a deadlock", "node-1", new SQLException());
      }
    });

    assertThat(bank.entries().all())
        .containsExactly("first key, attempt 3", "second key, attempt 3");
  }

  @OnEachEngine(Engine.H2)
  void aTransactionIsOnTheDatabaseThatItNames() {
    AuditLog log = context.getBean(AuditLog.class);

    assertFails(() ->
        teller.auditing(() -> {
          log.entries().add(new Bank.Entry(1, "undone"));
          addAndFail(1, "in the other database");
        }));

    assertThat(log.entries().all()).isEmpty();
    assertThat(bank.entries().all()).containsExactly("in the other database");
  }

  @OnEachEngine(Engine.H2)
  void aMethodThatCannotKeepItsPromiseDoesNotRun() {
    Teller.Unnamed unnamed = context.getBean(Teller.Unnamed.class);

    assertThatThrownBy(() -> teller.mandatory(() -> add(1, "mandatory")))
        .isInstanceOf(TransactionalException.class)
        .hasMessage("Teller.mandatory must be called in a transaction");
    assertThatThrownBy(() -> teller.required(() -> teller.never(() -> add(1, "never"))))
        .isInstanceOf(TransactionalException.class)
        .hasMessage("Teller.never must not be called in a transaction");
    assertThatThrownBy(() -> unnamed.required(() -> add(1, "unnamed")))
        .hasMessageContainingAll("Unnamed.required must name its database", "[AuditLog, Bank]");
    assertThatThrownBy(() -> teller.later().join())
        .hasMessageContaining("Teller.later returns before its work is done");
    assertThat(bank.entries().all()).isEmpty();
  }

  private void add(long account, String text) {
    bank.entries().add(new Bank.Entry(account, text));
  }

  private void addAndFail(long account, String text) throws IOException {
    add(account, text);
    throw failure;
  }

  private void assertFails(Teller.Job job) {
    assertThatThrownBy(job::run).isSameAs(failure);
  }
}
