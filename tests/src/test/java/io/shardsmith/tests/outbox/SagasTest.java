package io.shardsmith.tests.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.NoRowException;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.outbox.Bank.Transfer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

class SagasTest {
  @AutoClose
  private static final PerEngine<Nodes<Bank>> NODES =
      new PerEngine<>(databases -> new Nodes<>(databases, ShardedBank::open));

  private static final Duration PATIENCE = Duration.ofSeconds(40);
  private static final SagaStatus COMPLETED = new SagaStatus.Completed();

  @OnEachEngine
  void runsItsStepsOnceHoweverOftenItIsStarted(Engine engine) {
    try (Bank bank = NODES.on(engine).open()) {
      long a = Accounts.open(bank, 3);
      assertThat(bank.transfers().status("once")).isEmpty();

      long started =
          IntStream.range(0, 4)
              .parallel()
              .filter(_ -> bank.transfers().start("once", new Transfer(a, a + 1, a + 2, 10)))
              .count();

      assertThat(started).isOne();
      assertThat(bank.transfers().await("once", PATIENCE)).isEqualTo(COMPLETED);
      assertThat(bank.transfers().start("once", new Transfer(a, a + 1, a + 2, 10))).isFalse();
      assertThat(Accounts.states(bank, a, 3)).containsExactly("89 w", "101 p", "110 d");
      assertThat(bank.transfers().status("ONCE")).isEmpty();
      assertThat(bank.transfers().status("once ")).isEmpty();
      assertThat(bank.transfers().forget("once")).isTrue();
      assertThat(bank.transfers().status("once")).isEmpty();
    }
  }

  @OnEachEngine
  void undoesEarlierStepsInReverse(Engine engine) {
    try (Bank bank = NODES.on(engine).open()) {
      long a = Accounts.open(bank, 2);
      bank.accounts().freeze(a + 1, true);
      bank.transfers().start("last", new Transfer(a, a, a + 1, 10));
      bank.transfers().start("first", new Transfer(a, a, a, 500));

      assertThat(bank.transfers().await("last", PATIENCE))
          .isEqualTo(
              new SagaStatus.Undone(
                  "deposit",
                  "java.lang.IllegalStateException",
                  "account " + (a + 1) + " refused 10"));
      assertThat(bank.transfers().await("first", PATIENCE))
          .hasFieldOrPropertyWithValue("step", "withdraw");
      assertThat(Accounts.states(bank, a, 2)).containsExactly("100 wpcr", "100");
    }
  }

  @OnEachEngine
  void failingCompensationIsVisibleAndRetried(Engine engine) throws SQLException {
    Nodes<Bank> nodes = NODES.on(engine);
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 3);
      bank.accounts().freeze(a + 2, true);
      // The agent's step meets this lock, which is no reason to undo the saga.
      bank.useTransaction(() -> {
        bank.accounts().change(a + 1, 0, "");
        CompletableFuture.runAsync(
                () -> {
                  bank.transfers().start("stuck", new Transfer(a, a + 1, a + 2, 10));
                  Nodes.await(
                      "the agent's step waits", () -> bank.transfers().lag().failing() == 1);
                  bank.accounts().freeze(a, true);
                },
                Thread::startVirtualThread)
            .join();
      });

      Nodes.await(
          "the refund fails", () -> nodes.count("shardsmith_outbox where attempts > 0") == 1);
      assertThat(
              nodes.list(String.class, "select failure from shardsmith_outbox where attempts > 0"))
          .containsExactly("stuck, undoing withdraw: java.lang.IllegalStateException");
      assertThat(bank.transfers().await("stuck", Duration.ofMillis(20)))
          .isEqualTo(new SagaStatus.Running());
      assertThat(bank.transfers().forget("stuck")).isFalse();
      bank.accounts().freeze(a, false);
      assertThat(bank.transfers().await("stuck", PATIENCE))
          .hasFieldOrPropertyWithValue("step", "deposit");
      assertThat(Accounts.states(bank, a, 3)).containsExactly("100 wr", "100 pc", "100");
    }
  }

  @OnEachEngine
  void manyAtOnceConserveMoney(Engine engine) {
    try (Bank one = NODES.on(engine).open();
        Bank other = NODES.on(engine).open()) {
      long a = Accounts.open(one, 6);
      var random = new Random(6);
      List<Transfer> transfers =
          Stream.generate(() ->
                  new Transfer(
                      a + random.nextInt(4), a + 4, a + random.nextInt(4), random.nextInt(90)))
              .limit(80)
              .toList();
      IntStream.range(0, 80)
          .parallel()
          .forEach(
              i -> (i % 2 == 0 ? one : other).transfers().start("many " + i, transfers.get(i)));

      long[] expected = {100, 100, 100, 100, 100};
      int completed = 0;
      for (int i = 0; i < 80; i++) {
        SagaStatus status = one.transfers().await("many " + i, PATIENCE);
        assertThat(status).isNotInstanceOf(SagaStatus.Running.class);
        if (status.equals(COMPLETED)) {
          Transfer done = transfers.get(i);
          expected[(int) (done.from() - a)] -= done.cents() + 1;
          expected[(int) (done.to() - a)] += done.cents();
          expected[4]++;
          completed++;
        }
      }
      assertThat(LongStream.range(a, a + 5).map(id -> one.accounts().get(id).cents()).toArray())
          .isEqualTo(expected);
      assertThat(completed).isBetween(1, 79);
    }
  }

  @OnEachEngine(Engine.H2)
  void refusesMisuse(Engine engine) {
    try (Bank bank = NODES.on(engine).open()) {
      var transfer = new Transfer(1, 2, 3, 4);
      for (String id : List.of("", "x".repeat(256), "a\0", "\ud800")) {
        assertThatThrownBy(() -> bank.transfers().start(id, transfer))
            .isInstanceOf(InvalidValueException.class);
      }
      assertThatThrownBy(
              () -> bank.useTransaction(() -> bank.transfers().start("inside", transfer)))
          .isInstanceOf(CrossShardException.class);
      assertThatThrownBy(() -> bank.transfers().await("unknown", PATIENCE))
          .isInstanceOf(NoRowException.class);
    }
  }

  @OnEachEngine
  void completesWhereverItsClientStops(Engine engine) throws Exception {
    assertThat(
            new Stops<>(NODES.on(engine), 11)
                .atEachStep(bank -> new Run(Accounts.open(bank, 3), false)))
        .isNotEmpty();
  }

  @OnEachEngine
  void isUndoneWhereverItsClientStops(Engine engine) throws Exception {
    List<String> steps =
        new Stops<>(NODES.on(engine), 17)
            .atEachStep(bank -> {
              long first = Accounts.open(bank, 3);
              bank.accounts().freeze(first + 2, true);
              return new Run(first, true);
            });

    assertThat(steps).isNotEmpty();
  }

  private record Run(long first, boolean refused) implements Stops.Scenario<Bank> {
    @Override
    public void act(Bank bank) {
      bank.transfers().start("run " + first, new Transfer(first, first + 1, first + 2, 10));
    }

    @Override
    public void check(Bank bank, boolean acknowledged) {
      if (!acknowledged) {
        act(bank);
      }
      assertThat(bank.transfers().await("run " + first, PATIENCE))
          .isInstanceOf(refused ? SagaStatus.Undone.class : SagaStatus.Completed.class);
      assertThat(Accounts.states(bank, first, 3))
          .isEqualTo(
              refused ? List.of("100 wr", "100 pc", "100") : List.of("89 w", "101 p", "110 d"));
    }
  }
}
