package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Repository;
import java.util.List;
import java.util.Optional;

@Repository
public interface Customers {
  @Insert
  void addAll(List<Customer> customers);

  /** Asks the global index, then the one node that it names. */
  @Find
  Optional<Customer> byEmail(String email);
}
