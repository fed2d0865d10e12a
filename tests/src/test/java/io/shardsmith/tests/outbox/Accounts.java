package io.shardsmith.tests.outbox;

import io.shardsmith.tests.outbox.Bank.Account;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Opens accounts that no other test has used. */
final class Accounts {
  private static final AtomicLong NEXT = new AtomicLong(1);

  private Accounts() {}

  /** Returns the first of their ids, which follow each other. Each holds 100 cents. */
  static long open(Bank bank, int count) {
    long first = NEXT.getAndAdd(count);
    bank.accounts()
        .add(
            LongStream.range(first, first + count)
                .mapToObj(id -> new Account(id, 100, "", false))
                .toList());
    return first;
  }

  /** Such as {@code "90 w"}, for each account. */
  static List<String> states(Bank bank, long first, int count) {
    return LongStream.range(first, first + count)
        .mapToObj(bank.accounts()::get)
        .map(it -> (it.cents() + " " + it.log()).strip())
        .toList();
  }
}
