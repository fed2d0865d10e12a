package io.shardsmith.micronaut;

import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.messaging.Messages;
import io.shardsmith.runtime.Database;
import java.util.List;

@ShardedDatabase(entities = Bank.Entry.class)
interface Bank extends Database {
  Entries entries();

  /** A second way to one repository, under a name that the generated factory uses too. */
  Entries database();

  Notes notes();

  Messages<Copy> copies();

  @Table("entry")
  record Entry(@ShardKey long account, @Id String text) {}

  /** Both databases have this repository. */
  @Repository
  interface Entries {
    @Insert
    void add(Entry entry);

    @ScatterGather
    @Query("select text from entry order by text")
    List<String> all();
  }

  @Repository
  interface Notes {
    @Query("select count(*) from entry where account = :account")
    long count(long account);
  }

  @Message(from = Entry.class, fromKey = "from", to = Entry.class, toKey = "to")
  record Copy(long from, long to, String text) {
    public void receive(Bank bank) {
      bank.entries().add(new Entry(to, text));
    }
  }
}
