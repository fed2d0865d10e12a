package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;

/** It carries the customer's id so that it stays beside its order. */
@Table("order_line")
@Colocate(Order.class)
public record OrderLine(
    @ShardKey long customerId,
    @Id @ForeignKey(Order.class) long orderId,
    @Id @ForeignKey(Product.class) long productId,
    int quantity,
    @Column(precision = 12, scale = 2) BigDecimal price) {}
