package io.shardsmith.tests.merging;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Figures;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Queries whose groups span nodes. */
@Repository
public interface Groupings {
  @ScatterGather
  @Query("select count(*) from sale")
  List<Long> count();

  @ScatterGather
  @Query("select count(*) as a, count(quantity) as b, count(distinct shopper_id) as c from sale")
  List<Figures> counts();

  @ScatterGather
  @Query("select sum(quantity) as a, sum(total) as b, sum(seller_id) as c from sale")
  List<Figures> sums();

  @ScatterGather
  @Query("select avg(quantity) as a, avg(fee) as b, avg(seller_id) as c from sale")
  List<Figures> averages();

  @ScatterGather
  @Query(
      """
      select avg(total) as a, avg(fee - 0.0002) as b, avg(id * 1000003) as c from sale group
      by due\
      """)
  List<Figures> averagesOfManyGroups();

  @ScatterGather
  @Query(
      """
      select avg(total) as a, avg(fee - 0.0002) as b, avg(quantity) as c from sale group by
      due having count(*) > 0\
      """)
  List<Figures> averagesInTheDatabase();

  @ScatterGather
  @Query("select sum(weight) from sale group by product_id order by avg(volume)")
  List<Double> floatSums();

  @ScatterGather
  @Query("select avg(weight) from sale group by product_id order by product_id")
  List<Double> floatAverages();

  @ScatterGather
  @Query("select count(*) as a, sum(total) as b, avg(quantity) as c from sale where total < 0")
  List<Figures> ofNothing();

  @ScatterGather
  @Query(
      """
      select count(distinct quantity) as a, count(*) as b, sum(total) as c from sale where
      total < 0\
      """)
  List<Figures> distinctOfNothing();

  @ScatterGather
  @Query("select status as k, count(*) as v from sale where total < 0 group by status")
  List<Figure> noGroups();

  @ScatterGather
  @Query("select status as k, avg(total) as v from sale group by status order by status")
  List<Figure> byEnum();

  @ScatterGather
  @Query("select country as k, count(*) as v from shopper group by country order by country desc")
  List<Figure> byCollation();

  @ScatterGather
  @Query("select lower(nick) as k, count(*) as v from shopper group by nick order by nick")
  List<Figure> byCaseInsensitive();

  @ScatterGather
  @Query("select shirt as k, count(*) as v from shopper group by shirt order by shirt")
  List<Figure> byVendorEnum();

  @ScatterGather
  @Query(
      """
      select quantity as a, min(total) as b, max(fee) as c from sale group by quantity order
      by 1 desc\
      """)
  List<Figures> byNullable();

  @ScatterGather
  @Query(
      """
      select extract(year from due) as a, extract(month from due) as b, sum(total) as c from
      sale group by extract(year from due), extract(month from due) order by a, b\
      """)
  List<Figures> byExpression();

  @ScatterGather
  @Query(
      """
      select upper(seller_code) as k, sum(quantity) as v from sale group by k order by v desc,
      k limit :n\
      """)
  List<Figure> byAlias(int n);

  @ScatterGather
  @Query("select count(*) from sale group by gift, slot order by slot desc, gift")
  List<Long> byUnselectedKeys();

  @ScatterGather
  @Query("select max(sold_at) from sale group by gift order by gift")
  List<Instant> extremeInstants();

  @ScatterGather
  @Query("select slot from sale group by slot order by slot")
  List<LocalTime> timeKeys();

  @ScatterGather
  @Query("select receipt from sale group by receipt order by receipt limit 20")
  List<UUID> uuidKeys();

  @ScatterGather
  @Query("select gift from sale group by gift order by count(*), gift")
  List<Boolean> booleanKeys();

  @ScatterGather
  @Query("select min(name) || max(name) as k, count(*) as v from shopper")
  List<Figure> extremeText();

  @ScatterGather
  @Query(
      """
      select seller_code as k, sum(total) as v from sale group by seller_code order by
      sum(total) desc limit 3 offset 1\
      """)
  List<Figure> topGroups();

  @ScatterGather
  @Query(
      """
      select product_id as a, sum(total) as b, count(*) as c from sale group by product_id
      order by b desc limit :n offset 2\
      """)
  List<Figures> topGroupsInJava(int n);

  @ScatterGather
  @Query(
      """
      select seller_code as k, count(*) as v from sale where total > :floor group by
      seller_code having count(*) > 50 and sum(total) > :floor\
      """)
  List<Figure> having(BigDecimal floor);

  @ScatterGather
  @Query("select count(*) from sale having count(*) < 2000")
  List<Long> noGroupPassesHaving();

  @ScatterGather
  @Query(
      """
      select sum(quantity) / count(*) as a, coalesce(sum(fee), 0) as b, sum(total) /
      sum(quantity) as c from sale\
      """)
  List<Figures> expressions();

  @ScatterGather
  @Query(
      """
      select avg(id) * 1000 as a, round(avg(total), 1) as b, avg(distinct id * id) * 700 as c
      from sale group by status\
      """)
  List<Figures> expressionsOverAverages();

  @ScatterGather
  @Query("select sum(total / 3) as a, avg(total / 7) as b, sum(fee / 3) * 1000 as c from sale")
  List<Figures> ofQuotients();

  @ScatterGather
  @Query(
      """
      select count(distinct quantity) as a, avg(total) as b, sum(distinct product_id) as c
      from sale group by status\
      """)
  List<Figures> distinctBesidePlain();

  @ScatterGather
  @Query(
      """
      select count(distinct nick) as a, count(*) as b, avg(distinct length(name)) as c from
      shopper\
      """)
  List<Figures> distinctIgnoringCase();

  @ScatterGather
  @Query("select distinct country from shopper order by country limit 4")
  List<String> distinct();

  @ScatterGather
  @Query("select distinct status as k, quantity as v from sale order by v desc, k")
  List<Figure> distinctPairs();

  @ScatterGather
  @Query("select distinct count(*) from sale group by due order by 1")
  List<Long> distinctCounts();

  @ScatterGather
  @Query("select distinct count(*) from sale group by shopper_id order by 1")
  List<Long> distinctCountsByKey();

  @ScatterGather
  @Query(
      """
      select p.title as k, sum(s.quantity * p.price) as v from sale s join product p on p.id =
      s.product_id group by p.id order by v desc\
      """)
  List<Figure> dependentColumn();

  @ScatterGather
  @Query(
      """
      select product_id as a, rank() over (order by sum(total)) as b, sum(count(*)) over () as
      c from sale group by product_id\
      """)
  List<Figures> windowOverGroups();

  @ScatterGather
  @Query(
      """
      select status as k, count(*) + (select count(*) from product) as v from sale group by
      status\
      """)
  List<Figure> replicatedSubquery();

  @ScatterGather
  @Query(
      """
      select count(*) filter (where gift) as a, avg(total) filter (where total > :floor) as b,
      count(distinct quantity) filter (where total < 0.3) as c from sale\
      """)
  List<Figures> filteredNotOnMariaDb(BigDecimal floor);

  @ScatterGather
  @Query("select bool_and(total > 0) from sale group by product_id order by product_id")
  List<Boolean> everyNotOnMariaDb();

  @ScatterGather
  @Query(
      """
      select cast(date_trunc('hour', sold_at) at time zone 'UTC' as text) as k, count(*) as v
      from sale group by 1 order by 1\
      """)
  List<Figure> byTruncatedTimeOnPostgres();

  @ScatterGather
  @Query("select cast(avg(sold_at - timestamptz '2026-01-01') as text) from sale")
  List<String> ofIntervalsOnPostgres();

  @ScatterGather
  @Query(
      """
      select count(*) from sale group by array[quantity, product_id] order by array[quantity,
      product_id]\
      """)
  List<Long> byArrayOnPostgres();

  @Query(
      """
      select status as k, sum(total) as v from sale where shopper_id in (:shoppers) group by
      status\
      """)
  List<Figure> amongKeys(List<Long> shoppers);

  @ScatterGather
  @Query("select seller_code as k, max(total) as v from sale group by seller_code order by k")
  Stream<Figure> streamed();

  @ScatterGather
  @Query("select status as k, count(*) as v from sale group by (status, gift)")
  List<Figure> byARowOnPostgres();

  @ScatterGather
  @Query(
      """
      select cast(max(a.sold_at - b.sold_at) as varchar) from sale a join sale b on
      b.shopper_id = a.shopper_id where a.total > 99\
      """)
  List<String> ofIntervalsNotOnMariaDb();

  @ScatterGather
  @Query("select status as k, count(*) as v from sale group by k having v > 1000 order by v")
  List<Figure> aliasInHavingNotOnPostgres();

  @ScatterGather
  @Query(
      """
      select count(*) as a, count(*) as b, product_id as c from sale group by product_id order
      by c\
      """)
  List<Figures> repeatedColumns();

  @ScatterGather
  @Query("select country as k, count(*) as v from shopper group by country")
  List<Figure> byUnsortedText();

  @ScatterGather
  @Query(
      """
      select count(distinct quantity) as a, count(distinct shopper_id) as b, avg(distinct
      shopper_id) as c from sale group by status\
      """)
  List<Figures> distinctKeysBesideDistinctValues();

  @ScatterGather
  @Query("select count(distinct (quantity, product_id)) from sale")
  List<Long> distinctRowsOnPostgres();
}
