package io.shardsmith.tests.soak;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.soak.Bank.Posting;
import io.shardsmith.tests.soak.Bank.Transfer;
import io.shardsmith.tests.soak.Journal.Operation;
import io.shardsmith.tests.soak.Journal.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Moves money, by saga and by distributed transaction in turn. An operation's words are its kind,
 * the two accounts and the amount.
 */
final class Transfers implements Workload {
  static final int ACCOUNTS = 200;
  static final long OPENING_CENTS = 1000;
  static final String SAGA = "saga";

  private final Bank bank;

  Transfers(ClusterConfig config) {
    this.bank = ShardedBank.open(config);
  }

  @Override
  public void step(int worker, long id, Random random, Journal journal) {
    long from = random.nextInt(ACCOUNTS);
    // A few go to an account that does not exist, and must be undone.
    long to = random.nextInt(30) == 0 ? -1 : (from + 1 + random.nextInt(ACCOUNTS - 1)) % ACCOUNTS;
    var transfer = new Transfer(id, from, to, 1 + random.nextInt(100));
    boolean saga = id % 2 == 0;
    List<String> words =
        Stream.of(saga ? SAGA : "transaction", from, to, transfer.cents())
            .map(String::valueOf)
            .toList();
    journal.run(id, words, () -> saga ? bySaga(transfer) : byTransaction(transfer));
  }

  private Outcome bySaga(Transfer transfer) {
    String id = String.valueOf(transfer.id());
    while (true) {
      try {
        bank.transfers().start(id, transfer);
        return switch (bank.transfers().await(id, Duration.ofSeconds(2))) {
          case SagaStatus.Completed _ -> Outcome.DONE;
          case SagaStatus.Undone _ -> Outcome.FAILED;
          case SagaStatus.Running _ -> Outcome.UNKNOWN;
        };
      } catch (RetryableException | OutcomeUnknownException _) {
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      }
    }
  }

  private Outcome byTransaction(Transfer transfer) {
    try {
      bank.useDistributedTransaction(() -> {
        transfer.withdraw(bank);
        transfer.deposit(bank);
      });
      return Outcome.DONE;
    } catch (Bank.Declined _) {
      return Outcome.FAILED;
    }
  }

  static void create(ClusterConfig config) {
    try (Bank bank = ShardedBank.open(config)) {
      bank.createSchema();
      bank.accounts()
          .open(
              LongStream.range(0, ACCOUNTS)
                  .mapToObj(id -> new Bank.Account(id, OPENING_CENTS))
                  .toList());
    }
  }

  static boolean made(Operation operation) {
    return List.of(SAGA, "transaction").contains(operation.words().getFirst());
  }

  static void check(ClusterConfig config, List<Operation> operations, List<SoakServer> servers) {
    try (Bank bank = ShardedBank.open(config)) {
      for (SoakServer server : servers) {
        Rig.await("no transaction is left prepared", () -> server.preparedTransactions() == 0);
      }
      Rig.await("no saga is left unfinished", () -> bank.transfers().lag().pending() == 0);
      List<Posting> postings = bank.accounts().postings();
      Map<Long, Long> posted =
          postings.stream().collect(groupingBy(Posting::accountId, summingLong(Posting::cents)));
      List<Bank.Account> accounts = bank.accounts().all();
      assertThat(accounts.stream().mapToLong(Bank.Account::cents).sum())
          .isEqualTo(ACCOUNTS * OPENING_CENTS);
      assertThat(accounts)
          .allMatch(a -> a.cents() == OPENING_CENTS + posted.getOrDefault(a.id(), 0L));

      Map<Long, List<Posting>> byTransfer =
          postings.stream().collect(groupingBy(Posting::transfer));
      operations.forEach(operation ->
          assertHappenedAsReported(operation, byTransfer.getOrDefault(operation.id(), List.of())));
      assertThat(
              operations.stream()
                  .filter(o -> o.outcome() == Outcome.DONE)
                  .map(o -> o.words().getFirst())
                  .distinct())
          .hasSize(2);
    }
  }

  private static void assertHappenedAsReported(Operation transfer, List<Posting> postings) {
    List<String> words = transfer.words();
    String withdrawal = words.get(1) + " -" + words.get(3);
    var allowed = new ArrayList<List<String>>();
    if (transfer.outcome() != Outcome.FAILED) {
      allowed.add(List.of(withdrawal, words.get(2) + " " + words.get(3)));
    }
    if (transfer.outcome() != Outcome.DONE) {
      allowed.add(List.of());
      if (words.getFirst().equals(SAGA)) {
        allowed.add(List.of(withdrawal, words.get(1) + " " + words.get(3)));
      }
    }
    List<String> found =
        postings.stream()
            .sorted(Comparator.comparingLong(Posting::cents))
            .map(p -> p.accountId() + " " + p.cents())
            .toList();
    assertThat(allowed).as("the postings of %s", transfer).contains(found);
  }

  @Override
  public void close() {
    bank.close();
  }
}
