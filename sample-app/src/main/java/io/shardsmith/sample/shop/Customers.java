package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Upsert;
import java.util.List;
import java.util.Optional;

@Repository
public interface Customers {
  /** Returns the customer with a new id. The email is checked against those on all nodes. */
  @Insert
  Customer add(Customer customer);

  @Upsert
  void putAll(List<Customer> customers);

  @Find
  Optional<Customer> get(long id);

  /** Asks the global index, then the one node that it names. */
  @Find
  Optional<Customer> byEmail(String email);
}
