package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Find;
import io.shardsmith.annotations.Insert;
import io.shardsmith.annotations.Query;
import io.shardsmith.annotations.Repository;
import io.shardsmith.annotations.Upsert;
import java.math.BigDecimal;
import java.util.List;

@Repository
public interface Credits {
  @Insert
  void open(Credit credit);

  @Upsert
  void putAll(List<Credit> credits);

  @Find
  Credit of(long customerId);

  /** Says whether the customer exists, and had enough. */
  @Query(
      "update credit set balance = balance + :amount where customer_id = :customerId and balance + :amount >= 0")
  boolean tryAdd(long customerId, BigDecimal amount);

  default void add(long customerId, BigDecimal amount) {
    if (!tryAdd(customerId, amount)) {
      throw new Refusal("There is not enough credit for that.");
    }
  }
}
