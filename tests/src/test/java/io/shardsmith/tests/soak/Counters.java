package io.shardsmith.tests.soak;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;

/** Rows that single statements change, so that only the database's guards can protect them. */
@ShardedDatabase(entities = {Counters.Counter.class, Counters.Notice.class})
interface Counters extends Database {
  Rows rows();

  @Table("counter")
  record Counter(
      @Id @ShardKey long id, long hits, long sweeps, @GlobalIndex(eventual = true) int shelf) {}

  @Table("notice")
  @Replicated
  record Notice(@Id int worker, long stamp) {}

  @Repository
  interface Rows {
    @Insert
    void addAll(List<Counter> counters);

    @Find
    Optional<Counter> get(long id);

    @Query("update counter set hits = hits + 1 where id = :id")
    boolean hit(long id);

    @Query("update counter set shelf = :shelf where id = :id")
    boolean shelve(long id, int shelf);

    @ScatterGather
    @Query("update counter set sweeps = sweeps + 1")
    long sweep();

    @ScatterGather
    @Query("select * from counter order by id")
    List<Counter> all();

    @Upsert
    void post(Notice notice);

    @Query("select stamp from notice where worker = :worker")
    long stamp(int worker);
  }
}
