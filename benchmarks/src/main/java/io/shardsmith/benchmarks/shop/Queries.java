package io.shardsmith.benchmarks.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** The calls that every contestant answers, and how they are written with Shardsmith. */
@Repository
public interface Queries {
  @Find
  Order order(long customerId, long id);

  @Query("select * from orders where customer_id = :customerId order by placed_at desc limit 20")
  List<Order> latestOrders(long customerId);

  @Query(
      """
      select o.placed_at, l.product_id, l.quantity
      from orders o join order_line l on l.customer_id = o.customer_id and l.order_id = o.id
      where o.customer_id = :customerId and o.id = :orderId order by l.product_id\
      """)
  List<Purchase> purchases(long customerId, long orderId);

  @ScatterGather
  @Query("select * from orders order by total desc, customer_id, id limit 10")
  List<Order> largestOrders();

  @ScatterGather
  @Query(
      """
      select status as label, count(*) as n, sum(total) as amount
      from orders where placed_at < :before group by status\
      """)
  Set<Total> totalsByStatus(Instant before);

  @ScatterGather
  @Query(
      """
      select country as label, count(*) as n, sum(spent) as amount
      from customer where id >= 0 and id < :below group by country\
      """)
  Set<Total> totalsByCountry(long below);

  @Query("select * from customer where id in (:ids)")
  List<Customer> customers(List<Long> ids);

  @ScatterGather
  @Query("select * from orders order by placed_at, customer_id, id limit 20 offset :offset")
  List<Order> ordersAt(int offset);

  @Find
  Customer customerByEmail(String email);

  @Insert
  void addOrder(Order order);

  @Insert
  void addOrders(List<Order> orders);

  @Insert
  void addCustomer(Customer customer);

  @Insert
  void addCustomers(List<Customer> customers);
}
