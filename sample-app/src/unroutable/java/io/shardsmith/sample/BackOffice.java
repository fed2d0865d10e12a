package io.shardsmith.sample;

import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.runtime.Database;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Order;
import java.time.Instant;
import java.util.List;

/** Does not compile, on purpose. */
@ShardedDatabase(entities = {Customer.class, Order.class})
public interface BackOffice extends Database {
  RecentOrders recentOrders();

  @Repository
  interface RecentOrders {
    /** Nothing here says which customer, so the rows could be on any node. */
    @Query("select * from orders where placed_at > :since")
    List<Order> since(Instant since);
  }
}
