package io.shardsmith.tests.placement;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.RangePlaced;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One hashed group of two tables. */
@ShardedDatabase(entities = {Estate.Tenant.class, Estate.Letter.class})
interface Estate extends Database {
  Tenants tenants();

  @Table
  record Tenant(@ShardKey long id, String name) {}

  @Table
  @Colocate(Tenant.class)
  @SuppressWarnings("ArrayRecordComponent")
  record Letter(
      @ShardKey long tenant,
      @Id int id,
      @Column(length = 4000) String body,
      @Json @Nullable String tags,
      byte @Nullable [] scan) {}

  @Repository
  interface Tenants {
    @Insert
    void add(List<Tenant> tenants);

    @Insert
    void post(List<Letter> letters);

    @Find
    Optional<Tenant> get(long id);

    @Query("select count(*) from letter where tenant = :tenant")
    long letters(long tenant);

    @ScatterGather
    @Query("select id from tenant order by id")
    List<Long> ids();
  }

  /** One group that is placed by range, and starts on the first node. */
  @ShardedDatabase(entities = Street.House.class)
  interface Street extends Database {
    Houses houses();

    @Table
    @RangePlaced
    record House(@ShardKey int id) {}

    @Repository
    interface Houses {
      @Insert
      void add(List<House> houses);

      @Query("select id from house where id between :low and :high order by id")
      List<Integer> between(int low, int high);
    }
  }
}
