package io.shardsmith.tests.placement;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.RangePlaced;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Three range-placed groups. Of four nodes, the second has zones 10 to 19 and the last 30 up. */
@ShardedDatabase(
    entities = {Atlas.Zone.class, Atlas.Plot.class, Atlas.Band.class, Atlas.Event.class})
interface Atlas extends Database {
  Zones zones();

  Others others();

  @Table
  @RangePlaced(splitAt = {"10", "20", "30"})
  record Zone(@ShardKey long k, @GlobalIndex(unique = true) String code, int size) {}

  @Table
  @Colocate(Zone.class)
  record Plot(@ShardKey long k, @Id @GeneratedId(routed = true) @Nullable UUID id, int size) {}

  @Table
  @RangePlaced(splitAt = {"0", "9.99"})
  record Band(@ShardKey @Column(precision = 6, scale = 2) BigDecimal price) {}

  @Table
  @RangePlaced(splitAt = "2030-01-01T09:00+09:00")
  @SuppressWarnings("PoorShardKey")
  record Event(@ShardKey Instant happened) {}

  @Repository
  interface Zones {
    @Insert
    void add(List<Zone> zones);

    @Insert
    Plot add(Plot plot);

    @Find
    Optional<Plot> plot(UUID id);

    @Find
    Optional<Zone> byCode(String code);

    @Query("select k from zone where k between :low and :high order by k")
    List<Long> between(long low, long high);

    @Query("select k from zone where k > :low and :high > k order by size desc, k limit 3 offset 1")
    List<Long> inside(long low, long high);

    @Query("select k from zone where k < :low or k >= :high order by k")
    List<Long> outside(long low, long high);

    @Query(
        """
        select count(*) as plots, sum(p.size) as area from zone z join plot p on p.k = z.k
        where z.k >= :low and p.k <= :high\
        """)
    Total total(long low, long high);

    @Query("select k from zone where k >= :low order by k")
    List<Long> from(@Nullable BigDecimal low);

    @Query("select k from zone where k = 20 and k not between 1 and 9")
    List<Long> twenty();

    @ScatterGather
    @Query("select k from zone where k not between 1 and 9 and k not in (11) order by k")
    List<Long> notBetween();

    @Query("select * from zone where k >= :low order by k")
    Page<Zone> page(long low, PageRequest request);

    @Query("update zone set size = size + 1 where k between :low and :high")
    int grow(long low, long high);
  }

  record Total(long plots, @Nullable Long area) {}

  @Repository
  interface Others {
    @Insert
    void addBands(List<Band> bands);

    @Insert
    void addEvents(List<Event> events);

    @Query("select price from band where price > :low and price <= :high order by price")
    List<BigDecimal> bands(BigDecimal low, BigDecimal high);

    @Query("select happened from event where happened < :end order by happened")
    List<Instant> before(Instant end);
  }

  /** The same table, placed by hash. */
  @ShardedDatabase(entities = Hashed.Band.class)
  interface Hashed extends Database {
    @Table
    record Band(@ShardKey @Column(precision = 6, scale = 2) BigDecimal price) {}
  }
}
