package io.shardsmith.tests.admin;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Delete;
import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Json;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ScatterGather;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The application's current version, which has global indexes. */
@ShardedDatabase(entities = {Shop.Customer.class, Shop.Order.class, Shop.Product.class})
public interface Shop extends Database {
  Rows rows();

  @Table("customer")
  record Customer(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true, name = "by_email") @Nullable String email,
      String name) {}

  @Table("orders")
  @Colocate(Customer.class)
  @ForeignKey(Customer.class)
  @GlobalIndex(
      value = {"depot", "slot"},
      name = "by_depot")
  record Order(@ShardKey long customerId, @Id long id, String depot, int slot) {}

  @Table("product")
  @Replicated
  @SuppressWarnings("ArrayRecordComponent")
  record Product(
      @Id String sku,
      @Column(precision = 12, scale = 2) BigDecimal price,
      double weight,
      boolean sold,
      UUID maker,
      Instant listed,
      LocalDateTime opened,
      @Json String facts,
      byte @Nullable [] picture) {}

  @Repository
  interface Rows {
    @Insert
    void add(Customer customer);

    @Insert
    void addCustomers(List<Customer> customers);

    @Upsert
    void save(Customer customer);

    @Delete
    void remove(Customer customer);

    @Find
    List<Customer> byEmail(String email);

    @Query("update customer set name = :name where id = :id")
    int rename(long id, String name);

    @ScatterGather
    @Query("select * from customer order by id")
    List<Customer> customers();

    @Insert
    void addOrders(List<Order> orders);

    @Find
    List<Order> at(String depot, int slot);

    @Upsert
    void saveProduct(Product product);
  }
}
