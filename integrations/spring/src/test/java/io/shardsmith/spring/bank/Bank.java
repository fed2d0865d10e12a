package io.shardsmith.spring.bank;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.Database;
import java.util.List;

@ShardedDatabase(entities = {Bank.Entry.class, Bank.Account.class, Bank.Card.class})
public interface Bank extends Database {
  Entries entries();

  Cards cards();

  Messages<Opened> openings();

  Messages<Closed> closings();

  @Table
  record Entry(@ShardKey long owner, @Id @Column(length = 10) String text) {}

  @Table
  record Account(@Id @ShardKey long id) {}

  @Table
  @Colocate(Account.class)
  @ForeignKey(Account.class)
  record Card(@Id @ShardKey long accountId, int pin) {}

  @Message(from = Account.class, fromKey = "id", to = Account.class, toKey = "id")
  record Opened(long id) {
    void receive(Bank bank) {}
  }

  @Message(from = Account.class, fromKey = "id", to = Account.class, toKey = "id")
  record Closed(long id) {
    void receive(Bank bank) {}
  }

  @Repository
  interface Entries {
    @Insert
    void add(Entry entry);

    @ScatterGather
    @Query("select text from entry order by text")
    List<String> texts();

    default void add(long owner, String text) {
      add(new Entry(owner, text));
    }
  }

  @Repository
  interface Cards {
    @Insert
    void add(Card card);

    @Update
    void save(Card card);

    @Find
    Card of(long accountId);
  }
}
