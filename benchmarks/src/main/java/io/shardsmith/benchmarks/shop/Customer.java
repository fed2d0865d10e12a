package io.shardsmith.benchmarks.shop;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.GlobalIndex;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.Table;
import java.math.BigDecimal;

@Table("customer")
public record Customer(
    @Id @ShardKey long id,
    @GlobalIndex(unique = true) String email,
    String name,
    String country,
    @Column(precision = 12, scale = 2) BigDecimal spent) {}
