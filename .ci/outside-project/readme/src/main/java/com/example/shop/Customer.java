package com.example.shop;

import io.shardsmith.annotations.*;

@Table("customer")
public record Customer(
    @Id @ShardKey long id, @GlobalIndex(unique = true) String email, String name, String country) {}
