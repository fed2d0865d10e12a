package io.shardsmith.tests.merging;

import io.shardsmith.annotations.CrossShardJoin;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.merging.Market.Figure;
import io.shardsmith.tests.merging.Market.Sample;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.SortField;
import org.jspecify.annotations.Nullable;

/** Queries that are read a page or a row at a time. */
@Repository
public interface Listings {
  /** A result that refuses some rows. */
  record Positive(long number) {
    public Positive {
      if (number <= 0) {
        throw new IllegalArgumentException("not positive");
      }
    }
  }

  @ScatterGather
  @Query(
      "select s.id from sale s join product p on p.id = s.product_id order by s.id limit 40 offset :skip")
  List<Long> search(int skip, Condition filter, SortField<?>... order);

  @ScatterGather
  @Query("select s.id from product p join sale s on s.product_id = p.id")
  Page<Long> browse(Condition filter, List<SortField<?>> order, PageRequest page);

  @ScatterGather
  @Query(
      "select status as k, count(*) as v from sale where gift or total < 5 group by status order by status")
  List<Figure> countsWhere(Condition filter);

  @ScatterGather
  @Query("select id from sample order by word")
  Page<Long> byLongText(PageRequest page);

  @ScatterGather
  @Query(
      """
      select max(n) from (select row_number() over (order by s.id) as n from sale s, product p, product q where q.id < 5) t\
      """)
  long numberMany();

  @ScatterGather
  @Query("select count(distinct repeat(cast(id as char), 2000)) from sale")
  long distinctLongTexts();

  @ScatterGather
  @Query("select id from sale where total > :floor order by total desc")
  Page<Long> dearest(BigDecimal floor, PageRequest page);

  @ScatterGather
  @Query(
      "select id from sale where total > 90 or total < 1 order by quantity desc, fee, status desc")
  Page<Long> byNullsInMixedDirections(PageRequest page);

  @ScatterGather
  @Query(
      "select id from sale where total > 95 order by gift, slot, volume desc, weight, tag, sold_at, due, receipt")
  Page<Long> byEveryType(PageRequest page);

  @ScatterGather
  @Query("select id from shopper order by shirt desc, nick, country, upper(name)")
  Page<Long> byCollations(PageRequest page);

  @ScatterGather
  @Query("select id from shopper")
  Page<Long> unordered(PageRequest page);

  @ScatterGather
  @Query(
      "select s.id from shopper h left join sale s on s.shopper_id = h.id and s.total > 98 order by h.name")
  Page<@Nullable Long> overAnOuterJoin(PageRequest page);

  @ScatterGather
  @Query("select shopper_id from sale group by shopper_id order by count(*) desc")
  Page<Long> groupsByKey(PageRequest page);

  @ScatterGather
  @Query(
      "select seller_code as k, avg(quantity) as v from sale group by seller_code having count(*) > 85 order by count(*)")
  Page<Figure> groupsAcrossNodes(PageRequest page);

  @ScatterGather
  @Query("select distinct name as k, length(nick) as v from shopper order by v desc")
  Page<Figure> distinctRows(PageRequest page);

  @ScatterGather
  @Query("select name as k, rank() over (order by name) as v from shopper order by v")
  Page<Figure> windows(PageRequest page);

  @CrossShardJoin
  @Query(
      "select s.id from sale s join seller r on r.id = s.seller_id where s.total > 97 order by r.name")
  Page<Long> acrossGroups(PageRequest page);

  @CrossShardJoin
  @Query("select id from shopper h order by (select name from seller r where r.id = h.id)")
  Page<Long> byAnotherGroupsValue(PageRequest page);

  @Query("select id from sale where shopper_id = :shopper order by status")
  Page<Long> ofShopper(long shopper, PageRequest page);

  @Query("select id from product order by title")
  Page<Long> products(PageRequest page);

  @ScatterGather
  @Query("select * from sample order by x")
  Page<Sample> samples(PageRequest page);

  @ScatterGather
  @Query("select s.id from sale s cross join product p order by p.title, s.id")
  Stream<Long> manyByCollation();

  @ScatterGather
  @Query("select s.id from sale s cross join product p order by s.id")
  Stream<Long> many();

  /** It fails at the row with id 2000. */
  @ScatterGather
  @Query("select 2000 - id as number from sale order by id")
  Stream<Positive> failing();

  @ScatterGather
  @Query("select id from sale order by total, id limit 20 offset 2500")
  List<Long> deep();

  @ScatterGather
  @Query("select id from sale order by shopper_id, id limit 20 offset 2500")
  List<Long> deepAndUneven();

  @ScatterGather
  @Query("select id from sale order by total")
  List<Long> all();

  @ScatterGather
  @Query("select count(*) from sale group by id")
  List<Long> manyGroups();

  @ScatterGather
  @Query("select status as k, avg(total) as v from sale group by status order by v desc")
  List<Figure> report();

  @CrossShardJoin
  @Query("select r.id from sale s join seller r on r.id = s.seller_id")
  List<Integer> sellerOfEachSale();

  @CrossShardJoin
  @Query(
      "select r.id from sale s join seller r on r.id = s.seller_id where s.shopper_id = :shopper and s.id = :id")
  List<Integer> sellerOf(long shopper, long id);
}
