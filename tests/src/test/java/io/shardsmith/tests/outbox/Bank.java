package io.shardsmith.tests.outbox;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saga;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Step;
import io.shardsmith.annotations.Table;
import io.shardsmith.messaging.Messages;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.Database;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Accounts, between which money moves by messages and by sagas. */
@ShardedDatabase(entities = Bank.Account.class)
interface Bank extends Database {
  Accounts accounts();

  Messages<Credit> credits();

  Messages<Note> notes();

  Sagas<Transfer> transfers();

  /** A frozen account refuses every change. */
  @Table("account")
  record Account(@Id @ShardKey long id, long cents, String log, boolean frozen) {}

  @Repository
  interface Accounts {
    @Insert
    void add(List<Account> accounts);

    @Find
    Account get(long id);

    @Query("update account set frozen = :frozen where id = :id")
    void freeze(long id, boolean frozen);

    @Query(
        "update account set cents = cents + :cents, log = concat(log, :text) where id = :id and not frozen and cents + :cents >= 0")
    boolean tryChange(long id, long cents, String text);

    default void change(long id, long cents, String text) {
      if (!tryChange(id, cents, text)) {
        throw new IllegalStateException("account " + id + " refused " + cents);
      }
    }
  }

  @Message(from = Account.class, fromKey = "from", to = Account.class, toKey = "to", attempts = 2)
  record Credit(long from, long to, long cents) {
    void receive(Bank bank) {
      bank.accounts().change(to, cents, "$");
    }
  }

  /** A note with {@code alsoTo} strays from its receiver's key. */
  @Message(from = Account.class, fromKey = "from", to = Account.class, toKey = "to", attempts = 1)
  record Note(long from, long to, String text, @Nullable Long alsoTo) {
    Note(long from, long to, String text) {
      this(from, to, text, null);
    }

    void receive(Bank bank) throws IOException {
      bank.accounts().change(to, 0, text);
      if (text.equals("!")) {
        throw new IOException("a secret");
      }
      if (alsoTo != null) {
        bank.accounts().change(alsoTo, 0, text);
      }
    }
  }

  /** The sender also pays a cent to {@code agent}. */
  @Saga({
    @Step(on = Account.class, key = "from", run = "withdraw", undo = "refund"),
    @Step(on = Account.class, key = "agent", run = "payFee", undo = "reclaimFee"),
    @Step(on = Account.class, key = "to", run = "deposit")
  })
  record Transfer(long from, long agent, long to, long cents) {
    void withdraw(Bank bank) {
      bank.accounts().change(from, -cents - 1, "w");
    }

    void refund(Bank bank) {
      bank.accounts().change(from, cents + 1, "r");
    }

    void payFee(Bank bank) {
      bank.accounts().change(agent, 1, "p");
    }

    void reclaimFee(Bank bank) {
      bank.accounts().change(agent, -1, "c");
    }

    void deposit(Bank bank) {
      bank.accounts().change(to, cents, "d");
    }
  }
}
