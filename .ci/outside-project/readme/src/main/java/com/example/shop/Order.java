package com.example.shop;

import io.shardsmith.annotations.*;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Table("orders")
@Colocate(Customer.class)
public record Order(
    @ShardKey long customerId,
    @Id long id,
    @LocalIndex Status status,
    @Column(precision = 12, scale = 2) BigDecimal total,
    Instant placedAt,
    @Nullable String note) {}
