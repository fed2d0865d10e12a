package io.shardsmith.sample.shop;

import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;

/** The unit of sharding: all that belongs to one customer is on one node. */
@Table("customer")
public record Customer(
    @ShardKey @GeneratedId long id,
    @GlobalIndex(unique = true, ignoreCase = true) String email,
    String name) {}
