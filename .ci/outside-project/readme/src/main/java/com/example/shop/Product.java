package com.example.shop;

import io.shardsmith.annotations.Column;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.Replicated;
import io.shardsmith.annotations.Table;
import io.shardsmith.annotations.*;
import java.math.BigDecimal;

@Table("product")
@Replicated
public record Product(
    @Id long id, String name, @Column(precision = 12, scale = 2) BigDecimal price) {}
