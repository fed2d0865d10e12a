package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;

/** The store credit of one customer. */
@Table("credit")
@Colocate(Customer.class)
public record Credit(
    @Id @ShardKey long customerId, @Column(precision = 12, scale = 2) BigDecimal balance) {}
