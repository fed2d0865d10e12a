package io.shardsmith.tests.moves;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Eventual;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.Message;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Saga;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Step;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.messaging.Messages;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.Database;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A group with a row of every kind that must move with it, and a replicated table. */
@ShardedDatabase(entities = {Market.Customer.class, Market.Order.class, Market.Product.class})
interface Market extends Database {
  Shelves shelves();

  Messages<Visit> visits();

  Sagas<Tour> tours();

  @Table("customer")
  record Customer(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true, name = "by_email") @Nullable String email,
      @GlobalIndex(eventual = true, name = "by_city") String city,
      long visits) {}

  @Table("orders")
  @Colocate(Customer.class)
  @ForeignKey(Customer.class)
  @SuppressWarnings("ArrayRecordComponent")
  record Order(
      @ShardKey long customerId,
      @Id @GeneratedId(routed = true) @Nullable UUID id,
      @ForeignKey(Product.class) String sku,
      @Column(precision = 30, scale = 10) BigDecimal price,
      double weight,
      Instant placed,
      LocalDateTime due,
      @Json String facts,
      byte @Nullable [] picture,
      int position) {}

  @Table("product")
  @Replicated
  record Product(@Id String sku, String name) {}

  @Repository
  interface Shelves {
    @Insert
    void add(List<Customer> customers);

    @Insert
    List<Order> addOrders(List<Order> orders);

    @Upsert
    void save(Customer customer);

    @Upsert
    void saveProduct(Product product);

    @Find
    Optional<Customer> customer(long id);

    @Find
    Optional<Customer> byEmail(String email);

    @Find
    Optional<Order> order(UUID id);

    @Query("select * from product order by sku")
    List<Product> products();

    @Query("update customer set visits = visits + 1 where id = :id")
    boolean visit(long id);

    @Query("update orders set position = :to where customer_id = :customer and position = :from")
    boolean reorder(long customer, int from, int to);

    @Query("delete from orders where customer_id = :customer")
    int removeOrders(long customer);

    @Eventual
    @Query("select id from customer where city = :city order by id")
    List<Long> inCity(String city);

    @ScatterGather
    @Query("select * from customer order by id")
    List<Customer> customers();

    @ScatterGather
    @Query("select * from customer order by id")
    Page<Customer> page(PageRequest page);

    @ScatterGather
    @Query("select * from orders order by customer_id, position")
    List<Order> orders();
  }

  @Message(from = Customer.class, fromKey = "from", to = Customer.class, toKey = "to")
  record Visit(long from, long to) {
    void receive(Market market) {
      market.shelves().visit(to);
    }
  }

  @Saga(@Step(on = Customer.class, key = "customer", run = "visit"))
  record Tour(long customer) {
    void visit(Market market) {
      market.shelves().visit(customer);
    }
  }
}
