package io.shardsmith.benchmarks.shop;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.LocalIndex;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;
import java.time.Instant;

@Table("orders")
@Colocate(Customer.class)
@LocalIndex({"customerId", "placedAt desc"})
@LocalIndex({"total desc", "customerId", "id"})
@LocalIndex({"placedAt", "customerId", "id"})
public record Order(
    @ShardKey long customerId,
    @Id long id,
    Status status,
    @Column(precision = 12, scale = 2) BigDecimal total,
    Instant placedAt) {

  public enum Status {
    NEW,
    PAID,
    SHIPPED,
    RETURNED
  }
}
