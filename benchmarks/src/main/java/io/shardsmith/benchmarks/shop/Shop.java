package io.shardsmith.benchmarks.shop;

import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.math.BigDecimal;
import java.util.List;

@ShardedDatabase(entities = {Customer.class, Order.class, OrderLine.class})
public interface Shop extends Database {
  Queries queries();

  Parts parts();

  /** Calls that the other contestants make in their own way. */
  @Repository
  interface Parts {
    @Insert
    void addLine(OrderLine line);

    @Insert
    void addLines(List<OrderLine> lines);

    @Query("update customer set spent = spent + :amount where id = :id")
    void charge(long id, BigDecimal amount);

    @ScatterGather
    @Query("select * from orders order by placed_at, customer_id, id")
    Page<Order> orders(PageRequest page);
  }
}
