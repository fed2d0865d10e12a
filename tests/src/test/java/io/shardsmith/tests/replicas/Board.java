package io.shardsmith.tests.replicas;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.FromReplica;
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
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Counters that only rise, so that a reading shows how old it is. */
@ShardedDatabase(entities = {Board.Gauge.class, Board.Unit.class})
interface Board extends Database {
  @Table
  record Gauge(@Id @ShardKey long id, @GlobalIndex(unique = true) String label, long reading) {
    static Gauge of(long id) {
      return new Gauge(id, "gauge-" + id, 0);
    }
  }

  @Table
  @Replicated
  record Unit(@Id long id, String name) {}

  Gauges gauges();

  @Repository
  interface Gauges {
    @Insert
    void addAll(List<Gauge> gauges);

    @Update
    void save(Gauge gauge);

    @Upsert
    void put(Unit unit);

    @Query("update gauge set reading = :reading where id = :id")
    void set(long id, long reading);

    @Query("select reading from gauge where id = :id")
    long exact(long id);

    @Find
    Optional<Gauge> byLabel(String label);

    @ScatterGather
    @Query("select id from gauge order by id")
    List<Long> ids();

    @Query("select name from unit order by id")
    List<String> units();

    @FromReplica(maxStaleness = 1)
    @Query("select reading from gauge where id = :id")
    long withinASecond(long id);

    @FromReplica(maxStaleness = 1, unit = TimeUnit.HOURS)
    @Query("select reading from gauge where id = :id")
    long withinAnHour(long id);

    @FromReplica(maxStaleness = 1, unit = TimeUnit.HOURS, ownWrites = true)
    @Query("select reading from gauge where id = :id")
    long withOwnWrites(long id);

    @FromReplica(maxStaleness = 1, unit = TimeUnit.HOURS, hedgeAfterMillis = 200)
    @Query("select reading from gauge where id = :id")
    long hedged(long id);

    @FromReplica(maxStaleness = 1, unit = TimeUnit.HOURS)
    @ScatterGather
    @Query("select count(*) from gauge")
    long count();

    @FromReplica(maxStaleness = 1, unit = TimeUnit.HOURS)
    @Query("select u.name from gauge g join unit u on u.id = 1 where g.id = :id")
    String unitOf(long id);
  }
}
