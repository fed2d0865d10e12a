package io.shardsmith.tests.ids;

import io.shardsmith.annotations.*;
import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Update;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.Databases;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@ShardedDatabase(
    entities = {Store.Customer.class, Store.Order.class, Store.Event.class, Store.Tag.class})
interface Store extends Database {
  record OrderId(UUID value) {}

  @Table
  record Customer(@ShardKey @GeneratedId long id) {}

  @Table("orders")
  @Colocate(Customer.class)
  record Order(
      @ShardKey long customerId, @Id @GeneratedId(routed = true) @Nullable OrderId id, int total) {}

  @Table
  record Event(@ShardKey @GeneratedId @Nullable UUID id) {}

  @Table
  @Replicated
  record Tag(@Id @GeneratedId @Nullable Long id, String name) {}

  Rows rows();

  static Store open(Databases databases, ClusterConfig config) {
    Store store = databases.closeLater(ShardedStore.open(config));
    store.createSchema();
    return store;
  }

  @Repository
  interface Rows {
    @Insert
    Customer add(Customer customer);

    @Insert
    Order add(Order order);

    @Insert
    Event add(Event event);

    @Insert
    List<Customer> addAll(Collection<Customer> customers);

    @Insert
    List<Order> addOrders(List<Order> orders);

    @Upsert
    Tag put(Tag tag);

    @Update
    void save(Order order);

    @Find
    Optional<Order> order(@Nullable OrderId id);

    @Find
    Tag tag(long id);

    @Query("select * from orders where id in (:ids)")
    List<Order> orders(List<OrderId> ids);

    @Query("select c.* from orders o join customer c on c.id = o.customer_id where o.id = :id")
    Customer buyer(OrderId id);

    @Query("select count(*) from orders where id = :id")
    long count(OrderId id);

    @Query("update orders set total = :total where id = :id")
    int setTotal(OrderId id, int total);

    default long newId() {
      return add(new Customer(0)).id();
    }

    default List<Long> newIds(int count) {
      return addAll(Collections.nCopies(count, new Customer(0))).stream()
          .map(Customer::id)
          .toList();
    }
  }
}
