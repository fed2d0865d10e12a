package com.example.shop;

import io.shardsmith.annotations.*;
import io.shardsmith.runtime.*;

@ShardedDatabase(entities = {Customer.class, Order.class, Product.class})
public interface Shop extends Database {
  Customers customers();

  Orders orders();
}
