package io.shardsmith.tests.soak;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saga;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Step;
import io.shardsmith.annotations.Table;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.UUID;

/** Accounts, and a ledger in which a transfer that was applied twice would show. */
@ShardedDatabase(entities = {Bank.Account.class, Bank.Posting.class})
interface Bank extends Database {
  Accounts accounts();

  Sagas<Transfer> transfers();

  @Table("account")
  record Account(@Id @ShardKey long id, long cents) {}

  @Table("posting")
  @Colocate(Account.class)
  record Posting(@ShardKey long accountId, @Id UUID id, long transfer, long cents) {}

  /** An account would be overdrawn, or does not exist. */
  final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  @Repository
  interface Accounts {
    @Insert
    void open(List<Account> accounts);

    @Insert
    void record(Posting posting);

    @Query("update account set cents = cents + :cents where id = :id and cents + :cents >= 0")
    boolean change(long id, long cents);

    @ScatterGather
    @Query("select * from account")
    List<Account> all();

    @ScatterGather
    @Query("select * from posting")
    List<Posting> postings();

    default void post(long transfer, long account, long cents) {
      if (!change(account, cents)) {
        throw new Declined();
      }
      record(new Posting(account, UUID.randomUUID(), transfer, cents));
    }
  }

  @Saga({
    @Step(on = Account.class, key = "from", run = "withdraw", undo = "refund"),
    @Step(on = Account.class, key = "to", run = "deposit")
  })
  record Transfer(long id, long from, long to, long cents) {
    void withdraw(Bank bank) {
      bank.accounts().post(id, from, -cents);
    }

    void refund(Bank bank) {
      bank.accounts().post(id, from, cents);
    }

    void deposit(Bank bank) {
      bank.accounts().post(id, to, cents);
    }
  }
}
