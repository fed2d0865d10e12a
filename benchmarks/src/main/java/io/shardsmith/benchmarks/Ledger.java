package io.shardsmith.benchmarks;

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

/** The model that {@link Deliveries} times. */
@ShardedDatabase(entities = Ledger.Posting.class)
interface Ledger extends Database {
  Postings postings();

  Messages<Post> posts();

  @Table("posting")
  record Posting(@ShardKey long account, @Id long id) {}

  @Repository
  interface Postings {
    @Insert
    void add(Posting posting);

    @ScatterGather
    @Query("select count(*) from posting")
    long count();
  }

  /** Has its receiver do the same insert as the one that it is compared with. */
  @Message(from = Posting.class, fromKey = "from", to = Posting.class, toKey = "to")
  record Post(long from, long to, long id) {
    void receive(Ledger ledger) {
      ledger.postings().add(new Posting(to, id));
    }
  }
}
