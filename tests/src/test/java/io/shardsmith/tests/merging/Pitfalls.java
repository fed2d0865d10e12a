package io.shardsmith.tests.merging;

import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Figures;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Small queries that sharding layers are known to get wrong. */
@Repository
public interface Pitfalls {
  /** A model without text keys, which H2 can hold under any collation. */
  @ShardedDatabase(entities = Market.Sample.class)
  interface Samples extends Database {
    Pitfalls queries();
  }

  @Insert
  void add(List<Market.Sample> samples);

  @ScatterGather
  @Query("select word from sample order by word")
  List<String> words();

  @ScatterGather
  @Query("select word as k, count(*) as v from sample group by word order by word")
  List<Figure> wordCounts();

  @ScatterGather
  @Query("select count(*) from sample group by word")
  List<Long> wordGroups();

  @ScatterGather
  @Query("select min(word) || '-' || max(word) from sample")
  String wordRange();

  @ScatterGather
  @Query(
      "select lower(any_case) as k, count(*) as v from sample group by any_case order by any_case")
  List<Figure> anyCaseCounts();

  @ScatterGather
  @Query("select x from sample order by x limit 2")
  List<@Nullable Integer> lowest();

  @ScatterGather
  @Query("select x from sample order by x desc limit 2")
  List<@Nullable Integer> highest();

  @ScatterGather
  @Query("select x from sample order by case when x is null then 1 else 0 end, x limit 1")
  int lowestNumber();

  @ScatterGather
  @Query("select count(*) from sample group by x order by 1")
  List<Long> groupSizes();

  @ScatterGather
  @Query("select code from sample order by code limit 1")
  UUID lowestCode();

  @ScatterGather
  @Query("select bytes from sample order by bytes limit 1")
  byte[] lowestBytes();

  @ScatterGather
  @Query("select avg(distinct x) as a, count(distinct x) as b, count(*) as c from sample")
  Figures distincts();

  @ScatterGather
  @Query("select avg(tiny) from sample")
  BigDecimal averageTiny();

  @ScatterGather
  @Query("select sum(x) / count(*) as a, coalesce(sum(x), 0) as b, count(*) as c from sample")
  Figures expressions();

  @ScatterGather
  @Query("select word from sample group by word having count(*) > 3")
  List<String> frequent();

  @ScatterGather
  @Query("select word from sample group by word having count(*) < 3")
  List<String> rare();

  @ScatterGather
  @Query("select word as k, sum(x) as v from sample group by word order by v desc limit 1")
  Figure topGroup();

  @ScatterGather
  @Query("select count(*) as a, sum(x) as b, max(x) as c from sample")
  Figures totals();

  @Query("select count(*) as a, sum(x) as b, max(x) as c from sample where side in (:sides)")
  Figures totalsOf(List<Long> sides);

  @Query("select count(*) as a, sum(x) as b, max(x) as c from sample where code in (:codes)")
  Figures totalsByCode(List<UUID> codes);

  @ScatterGather
  @Query("select exists (select 1 from sample)")
  boolean any();

  @Query("select exists (select 1 from sample where side in (:sides))")
  boolean anyOf(List<Long> sides);

  @Query("select x from sample where side in (:sides) order by x limit 2 offset 2")
  List<Integer> secondPair(List<Long> sides);

  @ScatterGather
  @Query("select row_number() over (order by x) * 100 + x from sample order by x")
  List<Long> numbered();

  @ScatterGather
  @Query("select x from sample where x = (select max(x) from sample)")
  List<Integer> largest();

  @ScatterGather
  @Query("select x from sample limit :n offset :skip")
  List<Integer> some(int n, int skip);

  @ScatterGather
  @Query("select x from sample order by x limit 5 offset :skip")
  List<Integer> fiveFrom(int skip);

  @ScatterGather
  @Query("delete from sample")
  void clear();
}
