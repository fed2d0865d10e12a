package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import java.math.BigDecimal;
import java.util.List;

@Repository
public interface Credits {
  @Insert
  void addAll(List<Credit> credits);

  @Find
  Credit of(long customerId);

  /** Says whether the customer exists, and had enough. */
  @Query(
      "update credit set balance = balance + :amount where customer_id = :customerId and balance + :amount >= 0")
  boolean tryAdd(long customerId, BigDecimal amount);

  default void add(long customerId, BigDecimal amount) {
    if (!tryAdd(customerId, amount)) {
      throw new IllegalStateException(
          "customer " + customerId + " has no account, or too little in it");
    }
  }
}
