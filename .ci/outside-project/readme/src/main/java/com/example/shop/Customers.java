package com.example.shop;

import io.shardsmith.annotations.*;

@Repository
public interface Customers {
  @Insert
  void add(Customer customer);
}
