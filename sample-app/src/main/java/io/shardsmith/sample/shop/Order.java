package io.shardsmith.sample.shop;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.ForeignKey;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.time.Instant;

/** An order, numbered within its customer. */
@Table("orders")
@Colocate(Customer.class)
@ForeignKey(Customer.class)
public record Order(@ShardKey long customerId, @Id long id, Instant placedAt) {}
