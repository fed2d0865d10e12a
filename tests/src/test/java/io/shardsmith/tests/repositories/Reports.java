package io.shardsmith.tests.repositories;

import io.shardsmith.annotations.Cached;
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
import java.util.concurrent.TimeUnit;

@Repository
interface Reports {
  @Cached(ttl = 1, unit = TimeUnit.HOURS)
  @Find
  List<Order> orders(UserId userId);

  @Cached(ttl = 1, unit = TimeUnit.MILLISECONDS)
  @Query("select count(*) from \"order\" where user_id = :user")
  long briefly(UserId user);

  @Cached(ttl = 3600, maxSize = 2)
  @Query("select count(*) from \"order\" where user_id = :user")
  long few(UserId user);

  @Cached(ttl = 3600)
  @Query("select bytes from sample where id in (:ids) and bytes = :bytes")
  Optional<byte[]> bytes(List<UUID> ids, byte[] bytes);

  @Cached(ttl = 3600)
  @ScatterGather
  @Query("select * from \"order\" where user_id < 10 order by total desc, user_id")
  Page<Order> leaders(PageRequest request);

  @Cached(ttl = 3600)
  @Query(
      """
      select o.*, l.* from "order" o join line l on l.user_id = o.user_id and l.order_id = o.id
      where o.user_id = :user and o.id = :id order by l.number\
      """)
  Joins.OrderWithLines withLines(UserId user, long id);

  @Cached(ttl = 3600)
  @Query("select count(*) from label where user_id = :user")
  long labels(UserId user);
}
