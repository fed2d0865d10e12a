package io.shardsmith.tests.testkit;

import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.stream.LongStream;

/** A database of its own, so that the tests that wait for leases hold up no others. */
@ShardedDatabase(entities = Counters.Counter.class)
interface Counters extends Database {
  int ROWS = 40;

  Rows rows();

  default void fill() {
    rows().add(LongStream.range(0, ROWS).mapToObj(Counter::new).toList());
  }

  @Table
  record Counter(@Id @ShardKey long id) {}

  @Repository
  interface Rows {
    @Insert
    void add(List<Counter> counters);

    @ScatterGather
    @Query("select count(*) from counter")
    long count();
  }
}
