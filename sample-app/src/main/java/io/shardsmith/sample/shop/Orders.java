package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import java.math.BigDecimal;
import java.util.List;

@Repository
public interface Orders {
  @Insert
  void add(Order order);

  @Insert
  void addLine(OrderLine line);

  @Query("select coalesce(max(id), 0) + 1 from orders where customer_id = :customerId")
  long nextId(long customerId);

  record Purchase(long orderId, String product, int quantity) {}

  /** A join of three tables that one node can answer. */
  @Query(
      """
      select o.id as order_id, p.name as product, l.quantity
      from orders o
      join order_line l on l.customer_id = o.customer_id and l.order_id = o.id
      join product p on p.id = l.product_id
      where o.customer_id = :customerId
      order by o.id desc, p.id
      limit :n\
      """)
  List<Purchase> latestPurchases(long customerId, int n);

  record Spender(long id, String name, BigDecimal spent) {}

  /** Visits every node, and compiles only because it says so. */
  @ScatterGather
  @Query(
      """
      select c.id, c.name, sum(l.quantity * l.price) as spent
      from customer c join order_line l on l.customer_id = c.id
      group by c.id, c.name
      order by spent desc, c.id
      limit :n\
      """)
  List<Spender> topSpenders(int n);
}
