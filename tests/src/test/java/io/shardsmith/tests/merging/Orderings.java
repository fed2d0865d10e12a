package io.shardsmith.tests.merging;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Figures;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Queries whose rows are whole on each node. */
@Repository
public interface Orderings {
  @ScatterGather
  @Query("select id from sale order by total desc, id limit 10")
  List<Long> topByDecimal();

  @ScatterGather
  @Query("select id from sale where total > :floor order by total, id desc limit :n offset :skip")
  List<Long> boundSlice(BigDecimal floor, int n, int skip);

  @ScatterGather
  @Query("select id from sale order by id limit :n + 1 offset :skip * 2")
  List<Long> computedLimitNotOnMariaDb(int n, int skip);

  @ScatterGather
  @Query("select id from sale order by id offset 3 rows fetch first 4 rows only")
  List<Long> fetchFirst();

  @ScatterGather
  @Query("select id from shopper order by id offset 50 rows")
  List<Long> onlyOffset();

  @ScatterGather
  @Query("select id from sale order by id limit 5 offset 5000")
  List<Long> noRowsPastTheEnd();

  @ScatterGather
  @Query("select id from sale order by id limit 0")
  List<Long> noRowsAtLimitZero();

  @ScatterGather
  @Query("select id from sale order by quantity, id")
  List<Long> byNullable();

  @ScatterGather
  @Query("select id from sale order by fee desc, id limit 1200")
  List<Long> byNullableDescending();

  @ScatterGather
  @Query("select id from sale order by quantity nulls first, fee desc nulls last, id")
  List<Long> byPlacedNullsNotOnMariaDb();

  @ScatterGather
  @Query("select id from sale order by volume desc, weight * -1, id limit 300")
  List<Long> byFloats();

  @ScatterGather
  @Query("select id from sale order by receipt")
  List<Long> byUuid();

  @ScatterGather
  @Query("select id from sale order by tag desc, id")
  List<Long> byBytes();

  @ScatterGather
  @Query("select id from sale order by gift, slot desc, due, sold_at, id")
  List<Long> byTimes();

  @ScatterGather
  @Query("select id from sale order by status, id limit 1500")
  List<Long> byEnum();

  @ScatterGather
  @Query("select id from shopper order by shirt, id")
  List<Long> byVendorEnum();

  @ScatterGather
  @Query("select id from shopper order by name, country desc, id")
  List<Long> byCollation();

  @ScatterGather
  @Query("select id from shopper order by nick desc, id")
  List<Long> byCaseInsensitive();

  @ScatterGather
  @Query("select id from shopper order by upper(name) || country, id")
  List<Long> byTextExpression();

  @ScatterGather
  @Query("select id from seller order by code")
  List<Integer> byKeyText();

  @ScatterGather
  @Query("select name as k, id * 2 as v from shopper order by 1 desc, v limit :n")
  List<Figure> byAliasAndPosition(int n);

  @ScatterGather
  @Query("select name as k, -id as v, 0 - id as id from shopper order by id")
  List<Figure> aliasHidesColumn();

  @ScatterGather
  @Query(
      """
      select s.id from sale s join shopper h on h.id = s.shopper_id join product p on p.id =
      s.product_id order by h.name, p.title desc, s.id\
      """)
  List<Long> overAJoin();

  @Query(
      """
      select id from sale where shopper_id in (:shoppers) order by total desc, id limit :n
      offset :skip\
      """)
  List<Long> amongKeys(List<Long> shoppers, int n, int skip);

  @ScatterGather
  @Query(
      """
      select max(seller_code) as k, sum(total) as v from sale group by shopper_id having
      count(*) > 50 order by sum(total) desc, shopper_id limit 9\
      """)
  List<Figure> groupsByKey();

  @ScatterGather
  @Query(
      """
      select id as a, rank() over (partition by shopper_id order by total desc) as b, total as
      c from sale order by b, c, a limit 80\
      """)
  List<Figures> windowsByKey();

  @ScatterGather
  @Query(
      """
      select distinct shopper_id as a, product_id as b, 0 as c from sale order by b desc, a
      limit 30\
      """)
  List<Figures> distinctByKey();

  @ScatterGather
  @Query(
      """
      select id from shopper union all select shopper_id from sale where total > 99 order by 1
      desc limit 40\
      """)
  List<Long> unionAll();

  @ScatterGather
  @Query("select id from sale order by total, id limit 20 offset 2000")
  List<Long> deepOffset();

  @ScatterGather
  @Query(
      """
      select s.id from sale s join shopper h on h.id = s.shopper_id order by h.name, s.id
      limit 20 offset 1500\
      """)
  List<Long> deepOffsetByCollation();

  @ScatterGather
  @Query("select id from sale order by shopper_id, id limit 20 offset 1234")
  List<Long> deepOffsetByKey();

  @ScatterGather
  @Query("select id from sale order by id limit 20 offset 2990")
  List<Long> deepOffsetAtTheEnd();

  @ScatterGather
  @Query("select floor(total / 50) from sale order by 1 limit 1100 offset 1000")
  List<BigDecimal> deepOffsetInTies();

  @ScatterGather
  @Query("select id from sale order by sold_at desc, id")
  Stream<Long> streamed();

  @ScatterGather
  @Query("select id from sale order by weight, id limit 1500 offset 700")
  Stream<Long> streamedSlice();

  @ScatterGather
  @Query("select s.id from sale s cross join product p order by p.title, s.seller_code, s.id, p.id")
  Stream<Long> streamedByCollation();

  @ScatterGather
  @Query("select id from sale order by (quantity, id) desc limit 500")
  List<Long> byARowNotOnMariaDb();
}
