package io.shardsmith.tests.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.Lag;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.outbox.Bank.Credit;
import io.shardsmith.tests.outbox.Bank.Note;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

class MessagesTest {
  @AutoClose
  private static final PerEngine<Nodes<Bank>> NODES =
      new PerEngine<>(databases -> new Nodes<>(databases, ShardedBank::open));

  private Nodes<Bank> nodes;

  @BeforeEach
  void emptyTheOutbox(Engine engine) {
    nodes = NODES.on(engine);
    nodes.execute("delete from shardsmith_outbox");
    nodes.execute("delete from shardsmith_receipt");
  }

  @OnEachEngine
  void isDeliveredOnlyIfItsTransactionCommits() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 2);
      assertThatThrownBy(() ->
              bank.useTransaction(() -> {
                pay(bank, a, a + 1, 7);
                throw new IOException();
              }))
          .isInstanceOf(IOException.class);
      bank.useTransaction(() -> pay(bank, a, a + 1, 10));

      nodes.awaitDrained();
      assertThat(Accounts.states(bank, a, 2)).containsExactly("90", "110 $");
      assertThat(bank.credits().lag()).isEqualTo(Lag.NONE);
      Nodes.await("receipts are pruned", () -> nodes.count("shardsmith_receipt") == 0);
    }
  }

  @OnEachEngine
  @SuppressWarnings("NullAway")
  void refusesWhatItCannotSend() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 2);
      assertThatThrownBy(() ->
              bank.useTransaction(() -> {
                bank.accounts().change(a, -1, "");
                bank.credits().send(new Credit(a + 1, a, 1));
              }))
          .isInstanceOf(CrossShardException.class);
      assertThatThrownBy(() -> bank.notes().send(new Note(a, a, "x".repeat(70_000))))
          .isInstanceOf(InvalidValueException.class)
          .hasMessageContaining("Note.send", "the limit is 65536");
      assertThatThrownBy(() -> bank.notes().send(new Note(a, a, null)))
          .isInstanceOf(InvalidValueException.class)
          .hasMessageContaining("text");
      assertThat(nodes.isDrained()).isTrue();
    }
  }

  @OnEachEngine
  void keepsEachPairInOrderAmongSeveralSendersAndRelays() {
    try (Bank one = nodes.open();
        Bank other = nodes.open()) {
      long a = Accounts.open(one, 8);
      String text = "abcdefghijklmnopqrstuvwxyz0123456789";
      IntStream.range(0, 8)
          .parallel()
          .forEach(pair -> {
            for (int i = 0; i < text.length(); i++) {
              (i % 2 == 0 ? one : other)
                  .notes()
                  .send(new Note(a + pair, a + (pair + 3) % 8, text.substring(i, i + 1)));
              if (pair == 0) {
                // Lets both clients believe that they hold the lease.
                nodes.execute("delete from shardsmith_relay");
              }
            }
          });

      nodes.awaitDrained();
      assertThat(Accounts.states(one, a, 8)).containsOnly("100 " + text);
    }
  }

  @OnEachEngine
  void keepsOrderWhenTheClockIsSetBack() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 2);
      bank.accounts().freeze(a + 1, true);
      bank.credits().send(new Credit(a, a + 1, 1));
      Nodes.await("it fails", () -> bank.credits().lag().failing() == 1);
      nodes.execute("update shardsmith_outbox set serial_number = serial_number + 86400000000");
      bank.notes().send(new Note(a, a + 1, "second"));
      bank.accounts().freeze(a + 1, false);
      nodes.execute("update shardsmith_outbox set due_at = 0, attempts = 0, parked = false");

      nodes.awaitDrained();
      assertThat(bank.accounts().get(a + 1).log()).isEqualTo("$second");
    }
  }

  @OnEachEngine
  void parkedMessageHoldsBackOnlyItsOwnPair() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 3);
      bank.useTransaction(() -> {
        Stream.of("1", "!", "2").forEach(text -> bank.notes().send(new Note(a, a + 1, text)));
        bank.notes().send(new Note(a, a + 2, "3"));
      });
      Nodes.await(
          "it is parked",
          () ->
              nodes.count("shardsmith_outbox where parked") == 1
                  && nodes.count("shardsmith_outbox") == 2);
      // Due times are only hints: the lane's order must hold without them.
      nodes.execute("update shardsmith_outbox set due_at = 0 where not parked");
      bank.credits().send(new Credit(a, a + 1, 5));
      bank.notes().send(new Note(a + 2, a + 1, "4"));

      Nodes.await(
          "the rest is put off", () -> nodes.count("shardsmith_outbox where due_at = 0") == 0);
      assertThat(Accounts.states(bank, a + 1, 2)).containsExactly("100 14", "100 3");
      assertThat(bank.notes().lag()).extracting(Lag::pending, Lag::failing).containsExactly(2L, 1L);
      assertThat(bank.notes().lag().age()).isPositive();
      assertThat(nodes.list(String.class, "select failure from shardsmith_outbox where parked"))
          .containsExactly("java.io.IOException");
    }
  }

  @OnEachEngine
  void failureIsRetriedAfterAPause() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 2);
      bank.accounts().freeze(a + 1, true);
      bank.credits().send(new Credit(a, a + 1, 5));
      Nodes.await("it fails", () -> nodes.count("shardsmith_outbox where attempts = 1") == 1);
      assertThat(nodes.count("shardsmith_outbox where not parked and due_at >= sent_at + 1000000"))
          .isOne();
      bank.accounts().freeze(a + 1, false);

      nodes.awaitDrained();
      assertThat(Accounts.states(bank, a + 1, 1)).containsExactly("105 $");
    }
  }

  @OnEachEngine
  void silentNodeHoldsBackOnlyItsOwnMessagesAndParksNone() {
    List<Proxy> proxies = nodes.proxies();
    try (Bank bank = nodes.openThrough(proxies)) {
      long a = Accounts.open(bank, 20);
      long near =
          nodes.listOn(0, Long.class, "select max(id) from account where id >= " + a).getFirst();
      long far =
          nodes.listOn(1, Long.class, "select max(id) from account where id >= " + a).getFirst();
      proxies.getLast().hold();
      // Outlasts the node's lease.
      LockSupport.parkNanos(Duration.ofMillis(2100).toNanos());
      bank.notes().send(new Note(near, far, "far"));
      Nodes.await("it is put off", () -> nodes.count("shardsmith_outbox where due_at > 0") == 1);
      bank.notes().send(new Note(near, near, "near"));

      Nodes.await("the other arrives", () -> bank.accounts().get(near).log().equals("near"));
      proxies.getLast().resume();
      nodes.awaitDrained();
      assertThat(bank.accounts().get(far).log()).isEqualTo("far");
    }
  }

  @OnEachEngine
  void waitsBehindAKindThatOnlyAnotherClientKnows() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 1);
      bank.notes().send(new Note(a, a, "!"));
      Nodes.await("it is parked", () -> nodes.count("shardsmith_outbox where parked") == 1);
      nodes.execute(
          "update shardsmith_outbox set kind = 'message Newer', parked = false, due_at = 0");
      bank.notes().send(new Note(a, a, "second"));

      Nodes.await("it is put off", () -> nodes.count("shardsmith_outbox where due_at > 0") == 1);
      assertThat(nodes.list(String.class, "select kind from shardsmith_outbox where due_at = 0"))
          .containsExactly("message Newer");
      assertThat(bank.accounts().get(a).log()).isEmpty();
    }
  }

  @OnEachEngine
  void handlerCannotUseAnotherKeyOfItsBatch() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 6);
      bank.useTransaction(() ->
          LongStream.range(a, a + 6)
              .forEach(to -> bank.notes().send(new Note(a, to, "x", to == a ? null : a))));

      Nodes.await(
          "they are parked",
          () ->
              nodes.count("shardsmith_outbox where parked") == 5
                  && nodes.count("shardsmith_outbox") == 5);
      assertThat(Accounts.states(bank, a, 6))
          .containsExactly("100 x", "100", "100", "100", "100", "100");
      assertThat(nodes.list(String.class, "select failure from shardsmith_outbox"))
          .allMatch(it -> it.contains("CrossShardException"));
    }
  }

  @OnEachEngine
  void messageThatCommitsAfterALaterOneIsNotPassedOver() throws Exception {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 2);
      bank.useTransaction(() -> {
        bank.notes().send(new Note(a, a + 1, "slow"));
        CompletableFuture.runAsync(
                () -> bank.notes().send(new Note(a, a + 1, "quick")), Thread::startVirtualThread)
            .get();
        nodes.awaitDrained();
      });

      nodes.awaitDrained();
      assertThat(bank.accounts().get(a + 1).log()).isEqualTo("quickslow");
    }
  }

  @OnEachEngine
  void relayThatWakesAfterTheReceiptWasPrunedAppliesNothing() {
    List<Proxy> proxies = nodes.proxies();
    try (Bank paused = nodes.openThrough(proxies)) {
      long a = Accounts.open(paused, 2);
      List<Trap> traps =
          proxies.stream()
              .map(proxy ->
                  proxy.holdBefore(sql -> sql.startsWith("insert into shardsmith_receipt")))
              .toList();
      paused.credits().send(new Credit(a, a + 1, 5));
      Nodes.await("it pauses", () -> traps.stream().anyMatch(Trap::isSprung));

      // This client takes over by itself, when the lease has run out.
      try (Bank other = nodes.openBeside()) {
        Nodes.await(
            "the other ends", () -> nodes.isDrained() && nodes.count("shardsmith_receipt") == 0);
        proxies.forEach(Proxy::startRecording);
        traps.forEach(Trap::release);
        Nodes.await(
            "it goes on",
            () ->
                proxies.stream()
                    .flatMap(it -> it.statements().stream())
                    .anyMatch(sql -> sql.startsWith("delete from shardsmith_receipt")));
        assertThat(Accounts.states(other, a + 1, 1)).containsExactly("105 $");
      }
    }
  }

  @OnEachEngine
  void receiptsThatADeadRelayLeftAreSweptButNoOthers() {
    try (Bank bank = nodes.open()) {
      long a = Accounts.open(bank, 2);
      bank.notes().send(new Note(a, a, "!"));
      bank.notes().send(new Note(a + 1, a + 1, "!"));
      Nodes.await("they are parked", () -> nodes.count("shardsmith_outbox where parked") == 2);
    }
    nodes.execute(
        "insert into shardsmith_receipt select id, to_group, to_token, group_name, shardsmith_token from shardsmith_outbox");
    long token = nodes.list(Long.class, "select to_token from shardsmith_outbox").getFirst();
    nodes.execute("delete from shardsmith_outbox where to_token = " + token);

    try (Bank _ = nodes.open()) {
      Nodes.await(
          "the sweep",
          () -> nodes.count("shardsmith_receipt where shardsmith_token = " + token) == 0);
      assertThat(nodes.count("shardsmith_receipt")).isOne();
    }
  }

  @OnEachEngine
  void isAppliedOnceWhereverItsClientStops() throws Exception {
    List<String> steps = new Stops<>(nodes, 2).atEachStep(Payment::new);

    assertThat(steps)
        .anyMatch(sql -> sql.startsWith("insert into shardsmith_receipt"))
        .anyMatch(sql -> sql.startsWith("delete from shardsmith_outbox"));
  }

  private static void pay(Bank bank, long from, long to, long cents) {
    bank.accounts().change(from, -cents, "");
    bank.credits().send(new Credit(from, to, cents));
  }

  private record Payment(long first) implements Stops.Scenario<Bank> {
    Payment(Bank bank) {
      this(Accounts.open(bank, 2));
    }

    @Override
    public void act(Bank bank) {
      bank.useTransaction(() -> pay(bank, first, first + 1, 10));
    }

    @Override
    public void check(Bank bank, boolean acknowledged) {
      List<String> states = Accounts.states(bank, first, 2);
      assertThat(states)
          .isEqualTo(
              acknowledged || states.contains("90")
                  ? List.of("90", "110 $")
                  : List.of("100", "100"));
    }
  }
}
