package com.example.shop;

import io.shardsmith.annotations.*;
import java.util.List;
import java.util.Optional;

@Repository
public interface Orders {
  @Insert
  void add(Order order);

  @Insert
  void addAll(List<Order> orders);

  @Update
  void save(Order order);

  @Find
  Optional<Order> get(long customerId, long id);

  @Query("select * from orders where customer_id = :customerId order by placed_at desc limit :n")
  List<Order> latest(long customerId, int n);

  @Query(
      """
      select o.* from customer c join orders o on o.customer_id = c.id
      where c.email = :email""")
  List<Order> byEmail(String email);

  @ScatterGather
  @Query("select status, count(*) as orders, avg(total) as average from orders group by status")
  List<StatusTotal> totals();
}
