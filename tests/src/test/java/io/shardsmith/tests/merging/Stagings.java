package io.shardsmith.tests.merging;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Figures;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Queries that one node finishes over the gathered results of their parts. */
@Repository
public interface Stagings {
  @ScatterGather
  @Query("select country from shopper union select country from seller order by 1")
  List<String> union();

  @ScatterGather
  @Query(
      """
      select product_id from sale where total > 99 intersect select id from shopper where id >
      2\
      """)
  List<Long> intersect();

  @ScatterGather
  @Query("select id from shopper except select product_id * 2 from sale order by id desc limit :n")
  List<Long> except(int n);

  @ScatterGather
  @Query("select id from product union all select id from shopper where id < 4")
  List<Long> withAReplicatedBranch();

  @ScatterGather
  @Query(
      """
      select 'sales' as k, count(*) as v from sale union all select 'sellers', count(*) from
      seller\
      """)
  List<Figure> unionOfAggregates();

  @ScatterGather
  @Query("select null as k, id as v from shopper union select name, null from seller")
  List<Figure> unionWithNulls();

  @ScatterGather
  @Query(
      """
      (select id from sale order by total desc, id limit 3) union all (select id from sale
      order by total, id limit 2) order by 1\
      """)
  List<Long> unionOfSlices();

  @ScatterGather
  @Query(
      """
      select count(*) from (select nick from shopper where id < 30 union select nick from
      shopper) u\
      """)
  List<Long> unionIgnoringCase();

  @ScatterGather
  @Query(
      """
      select avg(spent) as a, max(spent) as b, count(*) as c from (select shopper_id,
      sum(total) as spent from sale group by shopper_id) t\
      """)
  List<Figures> overPerKeyGroups();

  @ScatterGather
  @Query(
      """
      select avg(n) as a, max(n) as b, count(*) as c from (select seller_code, count(*) as n
      from sale group by seller_code) t where n > 90\
      """)
  List<Figures> overGlobalGroups();

  @ScatterGather
  @Query("select sum(total) from (select total from sale order by total desc limit :n) t")
  List<BigDecimal> overASlice(int n);

  @ScatterGather
  @Query(
      """
      select p.title as k, t.n as v from product p left join (select product_id, count(*) as n
      from sale group by product_id) t on t.product_id = p.id order by p.id\
      """)
  List<Figure> joinedToReplicated();

  @ScatterGather
  @Query(
      """
      with totals as (select status, sum(total) as spent from sale group by status) select
      status as k, spent - (select min(spent) from totals) as v from totals\
      """)
  List<Figure> throughACte();

  @ScatterGather
  @Query(
      """
      with large as (select * from sale where total > :floor) select status as k, count(*) as
      v from large group by status\
      """)
  List<Figure> groupsOverACte(BigDecimal floor);

  @ScatterGather
  @Query(
      """
      select (select count(*) from sale) as a, (select max(id) from seller) as b, (select
      avg(fee) from sale) as c\
      """)
  List<Figures> scalarSubqueries();

  @ScatterGather
  @Query(
      """
      select id as a, row_number() over (order by name, id) as b, count(*) over (partition by
      nick) as c from shopper order by b limit 30\
      """)
  List<Figures> globalWindow();

  @ScatterGather
  @Query(
      """
      select id as a, sum(total) over (order by sold_at, id) as b, lag(quantity) over (order
      by id) as c from sale where total > :floor\
      """)
  List<Figures> runningTotal(BigDecimal floor);

  @ScatterGather
  @Query(
      """
      select id from (select id, row_number() over (partition by status order by total desc,
      id) as place from sale) t where place <= 2\
      """)
  List<Long> topOfEachGroup();

  @ScatterGather
  @Query(
      """
      select product_id from sale where id < 100 order by product_id fetch first 3 rows with
      ties\
      """)
  List<Long> withTies();

  @ScatterGather
  @Query(
      """
      select round(cast(var_pop(quantity) as decimal(20, 8)), 3) from sale group by status
      order by status\
      """)
  List<BigDecimal> anyOtherAggregate();

  @ScatterGather
  @Query(
      """
      select string_agg(name, ',' order by name, id) as k, count(*) as v from shopper group by
      country\
      """)
  List<Figure> joinedTextNotOnMariaDb();

  @ScatterGather
  @Query(
      """
      select distinct on (status) status as k, id as v from sale order by status, total desc,
      id\
      """)
  List<Figure> distinctOnOnPostgres();

  @ScatterGather
  @Query("select status as k, sum(total) as v from sale group by rollup (status)")
  List<Figure> rollupOnPostgres();

  @ScatterGather
  @Query("select exists (select 1 from sale where total > :floor)")
  List<Boolean> exists(BigDecimal floor);

  @ScatterGather
  @Query("select id from sale where total = (select max(total) from sale)")
  List<Long> equalsTheMaximum();

  @ScatterGather
  @Query(
      """
      select status as k, count(*) as v from sale where total > (select avg(total) from sale)
      group by status\
      """)
  List<Figure> aboveTheAverage();

  @ScatterGather
  @Query(
      """
      select status as k, sum(total) / (select sum(total) from sale) as v from sale group by
      status\
      """)
  List<Figure> shareOfTheWhole();

  @Query(
      """
      select row_number() over (order by total, id) * id from sale where shopper_id in
      (:shoppers)\
      """)
  List<Long> amongKeys(List<Long> shoppers);

  @ScatterGather
  @Query(
      """
      select id * row_number() over (order by gift, slot, volume, weight, tag, sold_at, due,
      receipt, fee) from sale where total > 97 order by id\
      """)
  List<Long> everyTypeThroughAWindow();

  @ScatterGather
  @Query("select shirt as k, rank() over (order by shirt desc) as v from shopper order by shirt")
  List<Figure> windowOverAVendorEnum();

  @ScatterGather
  @Query(
      """
      select sold_at from sale where id < 9 union select sold_at from sale where id < 30 order
      by 1\
      """)
  List<Instant> gatheredInstants();

  @Query(
      """
      select id from sale where shopper_id = :shopper and total > :floor union all select id
      from sale where shopper_id = 8\
      """)
  List<Long> ofTwoKeys(long shopper, BigDecimal floor);

  @ScatterGather
  @Query("select id from product where id in (select product_id from sale where total > 99.9)")
  List<Long> replicatedAmongSharded();

  @ScatterGather
  @Query(
      """
      with recursive steps(n) as (select min(id) from shopper union all select n + 1 from
      steps where n < 5) select n from steps\
      """)
  List<Long> recursive();

  @ScatterGather
  @Query("(select id from sale order by total, id limit 5)")
  List<Long> parenthesized();

  @ScatterGather
  @Query("select id from sale order by id desc limit (select count(*) from seller)")
  List<Long> limitFromASubqueryOnPostgres();

  @ScatterGather
  @Query("select id from sale where total > (select avg(total) from sale) order by total, id")
  Stream<Long> streamedAfterASubquery();

  @ScatterGather
  @Query(
      """
      select (select avg(id * id) from sale where gift) * 1000 as a, (select sum(total) / 7
      from sale) * 1000 as b, 0 as c\
      """)
  List<Figures> digitsOfASubquery();

  @ScatterGather
  @Query(
      """
      select mean * 1000 as a, n as b, 0 as c from (select avg(id * id) as mean, count(*) as n
      from sale group by status) t\
      """)
  List<Figures> digitsOfADerivedTable();

  @ScatterGather
  @Query(
      """
      select sum(mean) * 1000 as a, avg(mean) as b, max(mean) * 1000 as c from (select avg(id
      * id) as mean from sale group by shopper_id) t\
      """)
  List<Figures> digitsOfAPerKeyTable();

  @ScatterGather
  @Query(
      """
      select count(*) from sale where total * 100000 > (select avg(total) from sale where
      gift) * 100001\
      """)
  List<Long> aboveAMultipleOfTheAverage();
}
