package io.shardsmith.sample;

import io.shardsmith.sample.shop.Order;
import io.shardsmith.sample.shop.OrderLine;
import io.shardsmith.sample.shop.Product;
import io.shardsmith.sample.shop.Shop;
import jakarta.inject.Singleton;
import java.time.Instant;

@Singleton
final class Checkout {
  private final Shop shop;

  Checkout(Shop shop) {
    this.shop = shop;
  }

  /** Stores an order and its line, or neither. They share a key, so one node's transaction does. */
  void buy(long customerId, long productId, int quantity) {
    shop.useTransaction(() -> {
      Product product = shop.products().get(productId);
      long orderId = shop.orders().nextId(customerId);
      shop.orders().add(new Order(customerId, orderId, Instant.now()));
      shop.orders()
          .addLine(new OrderLine(customerId, orderId, productId, quantity, product.price()));
    });
  }
}
