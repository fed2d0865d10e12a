package io.shardsmith.benchmarks;

import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.time.Instant;

/** The model that {@link Moves} moves. */
@ShardedDatabase(entities = Diary.Event.class)
interface Diary extends Database {
  Events events();

  @Table("event")
  record Event(@ShardKey long account, @Id long id, Instant happened, long cents, String note) {}

  @Repository
  interface Events {
    @Insert
    void add(Event event);

    @Query("update event set cents = cents + 1 where account = :account and id = :id")
    void raise(long account, long id);
  }
}
