package io.shardsmith.tests.values;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A shard key of each awkward type. */
@ShardedDatabase(
    entities = {
      Keyring.ByLong.class,
      Keyring.ByText.class,
      Keyring.ByDecimal.class,
      Keyring.ByInstant.class,
      Keyring.ByDateTime.class,
      Keyring.ByPair.class
    })
interface Keyring extends Database {
  @Table
  record ByLong(@Id @ShardKey long k, @GlobalIndex(unique = true) String name) {}

  @Table
  record ByText(@Id @ShardKey @Column(length = 8) String k) {}

  @Table
  record ByDecimal(@Id @ShardKey @Column(precision = 6, scale = 2) BigDecimal k) {}

  @Table
  record ByInstant(@Id @ShardKey Instant k) {}

  @Table
  record ByDateTime(@Id @ShardKey LocalDateTime k) {}

  @Table
  record ByPair(@ShardKey String region, @ShardKey UUID k) {}

  Keys keys();

  @Repository
  interface Keys {
    @Insert
    void addLongs(List<ByLong> rows);

    @Insert
    void addTexts(List<ByText> rows);

    @Insert
    void addDecimal(ByDecimal row);

    @Insert
    void addInstants(List<ByInstant> rows);

    @Insert
    void addDateTimes(List<ByDateTime> rows);

    @Insert
    void addPairs(List<ByPair> rows);

    @Find
    Optional<ByLong> byLong(long k);

    @Find
    Optional<ByLong> byName(String name);

    @Find
    Optional<ByText> byText(String k);

    @Find
    Optional<ByDecimal> byDecimal(BigDecimal k);

    @Find
    Optional<ByInstant> byInstant(Instant k);

    @Find
    Optional<ByDateTime> byDateTime(LocalDateTime k);

    @Find
    Optional<ByPair> byPair(String region, UUID k);

    @Query("select k from by_long where k = :k")
    Optional<Long> byNarrowerKey(int k);

    @Query("select k from by_long where k in (:keys) order by k")
    List<Long> in(Collection<Long> keys);

    @Query("select count(*) from by_long where k in (:keys)")
    long countIn(Collection<Long> keys);

    @Query("select k from by_text where k in (:keys)")
    Set<String> textsIn(Collection<String> keys);

    @Query("select k from by_long where k = 20 and k not between 1 and 9")
    List<Long> twenty();

    @ScatterGather
    @Query("select k from by_long where k not in (1) order by k")
    List<Long> notOne();

    @ScatterGather
    @Query("select k from by_long where k not in (:keys) order by k")
    List<Long> notIn(Collection<Long> keys);

    @ScatterGather
    @Query("select count(*) from by_text")
    long texts();

    @ScatterGather
    @Query("select count(*) from by_decimal")
    long decimals();
  }
}
