package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.tests.repositories.Store.*;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.SortField;

@Repository
interface Searches {
  @Query("select id from \"order\" where user_id = :user order by id")
  List<Long> orders(UserId user, Condition filter, SortField<?>... order);

  @Find
  List<Order> find(UserId userId, List<SortField<?>> order);

  @Find
  Optional<Sample> sample(UUID id, Condition filter);

  @ScatterGather
  @Query("select count(*) from \"order\" o join user u on u.id = o.user_id where u.id < 10")
  long count(Condition filter);

  @ScatterGather
  @Query("select * from \"order\" where user_id < 10 order by total desc, user_id, id")
  Page<Order> page(Condition filter, PageRequest request);

  @Query(
      """
      select b.id from "order" a join "order" B on B.user_id = a.user_id
      where a.user_id = :user and exists (select 1 from line l where l.user_id = a.user_id)
      order by b.id\
      """)
  List<Long> pairs(UserId user, Condition filter);
}
