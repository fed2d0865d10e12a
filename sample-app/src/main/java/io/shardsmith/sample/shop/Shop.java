package io.shardsmith.sample.shop;

import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.messaging.Sagas;
import io.shardsmith.runtime.Database;

/** The root of the model. The processor implements it as {@code ShardedShop}. */
@ShardedDatabase(
    entities = {Customer.class, Credit.class, Order.class, OrderLine.class, Product.class})
public interface Shop extends Database {
  Customers customers();

  Orders orders();

  Products products();

  Credits credits();

  Sagas<Gift> gifts();
}
