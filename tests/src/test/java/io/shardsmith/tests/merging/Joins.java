package io.shardsmith.tests.merging;

import io.shardsmith.annotations.CrossShardJoin;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Figures;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queries that join rows of different nodes. */
@Repository
public interface Joins {
  @CrossShardJoin
  @Query(
      """
      select r.name as k, s.id as v from sale s join seller r on r.id = s.seller_id where
      s.shopper_id = :shopper\
      """)
  List<Figure> byKey(long shopper);

  @CrossShardJoin
  @Query(
      """
      select r.name as k, s.id as v from sale s join seller r on r.code = s.seller_code where
      s.shopper_id in (:shoppers)\
      """)
  List<Figure> byIndex(List<Long> shoppers);

  @CrossShardJoin
  @Query(
      """
      select r.code as k, h.id as v from shopper h join seller r on r.country = h.country
      where h.id < 9\
      """)
  List<Figure> byAnyColumn();

  @CrossShardJoin
  @Query(
      """
      select s.seller_id from sale s where s.shopper_id < 9 group by s.seller_id
      having count(*) > (select count(*) from seller r where r.id = s.seller_id)\
      """)
  List<@Nullable Long> correlatedInHaving();

  @CrossShardJoin
  @Query(
      """
      select r.code as k, h.id as v from shopper h, seller r where h.id > r.id * 10 and
      r.country = 'de'\
      """)
  List<Figure> byInequality();

  @CrossShardJoin
  @Query(
      """
      select r.name as k, s.id as v from sale s left join seller r on r.id = s.seller_id and
      r.country <> 'de' where s.total > 95 order by s.id\
      """)
  List<Figure> left();

  @CrossShardJoin
  @Query(
      """
      select s.id from sale s left join seller r on r.id = s.seller_id where r.name is null
      and s.total > 95\
      """)
  List<Long> leftWithoutAMatch();

  @CrossShardJoin
  @Query(
      """
      select r.name as k, s.id as v from sale s left join seller r on r.id = s.seller_id and
      s.gift where s.shopper_id = :shopper\
      """)
  List<Figure> leftKeepsRowsThatFailItsCondition(long shopper);

  @CrossShardJoin
  @Query(
      """
      select r.code as k, count(s.id) as v from sale s right join seller r on r.id =
      s.seller_id and s.total > :floor group by r.code\
      """)
  List<Figure> right(BigDecimal floor);

  @CrossShardJoin
  @Query(
      """
      select s.id from sale s where s.total > 95 and exists (select 1 from seller r where r.id
      = s.seller_id and r.country = 'de')\
      """)
  List<Long> semi();

  @CrossShardJoin
  @Query(
      """
      select s.id from sale s where s.total > 95 and not exists (select 1 from seller r where
      r.id = s.seller_id)\
      """)
  List<Long> anti();

  @CrossShardJoin
  @Query(
      """
      select code from seller where id in (select seller_id from sale where shopper_id =
      :shopper)\
      """)
  List<String> drivenByItsSubquery(long shopper);

  @CrossShardJoin
  @Query(
      """
      select code from seller where id not in (select seller_id from sale where shopper_id =
      :shopper)\
      """)
  List<String> noRowIsOutsideAListWithNull(long shopper);

  @CrossShardJoin
  @Query(
      """
      select r.code as k, (select sum(s.total) from sale s where s.seller_id = r.id) as v from
      seller r\
      """)
  List<Figure> correlatedValue();

  @CrossShardJoin
  @Query(
      """
      select r.country as k, sum(s.quantity * p.price) as v from shopper h join sale s on
      s.shopper_id = h.id join product p on p.id = s.product_id join seller r on r.id =
      s.seller_id where h.country = 'Chile' group by r.country order by r.country\
      """)
  List<Figure> fourTables();

  @CrossShardJoin
  @Query(
      """
      select a.name as k, b.id as v from shopper a join shopper b on b.nick = a.nick and b.id
      <> a.id where a.id = :shopper\
      """)
  List<Figure> oneGroupOffItsKey(long shopper);

  @CrossShardJoin
  @Query(
      """
      select r.name as k, t.spent as v from (select seller_id, sum(total) as spent from sale
      group by seller_id) t join seller r on r.id = t.seller_id order by v desc limit 3\
      """)
  List<Figure> toAnAggregate();

  @CrossShardJoin
  @Query(
      """
      select h.country as k, count(*) as v from shopper h join seller r using (country)
      group by h.country\
      """)
  List<Figure> using();

  @CrossShardJoin
  @Query(
      """
      select r.name as k, s.id as v from sale s join seller r on r.id = s.seller_id where
      s.total < 0\
      """)
  List<Figure> noDrivingRows();

  @CrossShardJoin
  @Query(
      """
      select r.* from seller r join sale s on s.seller_id = r.id where s.shopper_id = :shopper
      and s.total > 80\
      """)
  List<Market.Seller> wholeEntities(long shopper);

  @CrossShardJoin
  @Query(
      """
      select r.name as k, sum(s.total) as v from sale s join seller r on r.id = s.seller_id
      group by r.id order by v\
      """)
  List<Figure> groupedByAKey();

  @CrossShardJoin
  @Query(
      """
      select p.title as k, count(s.id) as v from product p left join sale s on s.product_id =
      p.id and s.total > 99 group by p.id, p.title order by p.id\
      """)
  List<Figure> replicatedLeftJoin();

  @CrossShardJoin
  @Query(
      """
      select r.code as k, s.id as v from sale s full join seller r on r.id = s.seller_id and
      s.total > 99 where s.id is null or s.id < 40\
      """)
  List<Figure> fullOnPostgres();

  @CrossShardJoin
  @Query("select count(*) from shopper where country in (select country from seller where id < 4)")
  List<Long> amongAnotherGroupsValues();

  @CrossShardJoin
  @Query(
      """
      select r.id from seller r where exists (select 1 from sale s where s.seller_id = r.id
      and s.shopper_id = :shopper)\
      """)
  List<Long> drivenByItsExists(long shopper);

  @CrossShardJoin
  @Query(
      """
      select s.id from sale s join seller r on r.id = s.seller_id or r.code = s.seller_code
      where s.shopper_id = :shopper and (r.country = 'de' or s.gift)\
      """)
  List<Long> eitherSideOfAnOr(long shopper);

  @CrossShardJoin
  @Query(
      """
      with dear as (select * from sale where total > 99) select d.id from dear d join seller r
      on r.id = d.seller_id join dear e on e.seller_id = r.id\
      """)
  List<Long> throughACte();

  @CrossShardJoin
  @Query(
      """
      with recursive w(a, b) as (select id, 0 from shopper union select w.a, w.b + 1 from w
      join shopper h on h.id = w.a where w.b < 2) select distinct u.a, v.b, 0 as c from w u
      join w v on u.b = v.b where v.a = :shopper order by 1, 2\
      """)
  List<Figures> aRecursionThatIsUsedTwice(long shopper);
}
