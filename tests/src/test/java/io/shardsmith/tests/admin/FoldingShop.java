package io.shardsmith.tests.admin;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.Upsert;
import io.shardsmith.runtime.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A version after {@link OldShop}, whose indexes ignore case. */
@ShardedDatabase(entities = FoldingShop.Customer.class)
public interface FoldingShop extends Database {
  Rows rows();

  @Table("customer")
  record Customer(
      @Id @ShardKey long id,
      @GlobalIndex(unique = true, ignoreCase = true, name = "by_email") @Nullable String email,
      @GlobalIndex(ignoreCase = true, name = "by_name") String name) {}

  @Repository
  interface Rows {
    @Upsert
    void save(Customer customer);

    @Find
    List<Customer> byEmail(String email);

    @Find
    List<Customer> byName(String name);
  }
}
