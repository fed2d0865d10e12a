package io.shardsmith.tests.soak;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.tests.soak.Bank.Transfer;
import io.shardsmith.tests.soak.Journal.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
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

  @Override
  public void close() {
    bank.close();
  }
}
