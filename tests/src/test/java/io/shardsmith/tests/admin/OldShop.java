package io.shardsmith.tests.admin;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The version before, with the same tables and no global index. */
@ShardedDatabase(entities = {OldShop.Customer.class, OldShop.Order.class, Shop.Product.class})
public interface OldShop extends Database {
  Rows rows();

  @Table("customer")
  record Customer(@Id @ShardKey long id, @Nullable String email, String name) {}

  @Table("orders")
  @Colocate(Customer.class)
  @ForeignKey(Customer.class)
  record Order(
      @ShardKey long customerId,
      @Id long id,
      @Column(defaultValue = "'it''s'") String depot,
      int slot) {}

  @Repository
  interface Rows {
    @Insert
    void add(Customer customer);

    @Insert
    void addCustomers(List<Customer> customers);

    @Query("update customer set email = :email where id = :id")
    int setEmail(long id, String email);
  }
}
