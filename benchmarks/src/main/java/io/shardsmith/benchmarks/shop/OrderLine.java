package io.shardsmith.benchmarks.shop;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;

@Table("order_line")
@Colocate(Order.class)
public record OrderLine(
    @ShardKey long customerId, @Id long orderId, @Id long productId, int quantity) {}
