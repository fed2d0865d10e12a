package com.example.shop;

import io.shardsmith.annotations.*;
import java.math.BigDecimal;

@Table("product")
@Replicated
public record Product(
    @Id long id, String name, @Column(precision = 12, scale = 2) BigDecimal price) {}
