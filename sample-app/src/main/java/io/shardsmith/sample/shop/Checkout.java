package io.shardsmith.sample.shop;

import io.shardsmith.micronaut.ShardedTransaction;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Instant;

@Singleton
public class Checkout {
  private final Credits credits;
  private final Orders orders;

  Checkout(Credits credits, Orders orders) {
    this.credits = credits;
    this.orders = orders;
  }

  /**
   * Takes the payment and stores the order, or does neither. The three rows share a key, so this is
   * one node's ordinary transaction. It runs again if the customer moves to another node meanwhile.
   */
  @ShardedTransaction(retries = 5)
  public void buy(long customerId, Product product, int quantity) {
    // This locks the customer's credit, so no other order can take the same number.
    credits.add(customerId, product.price().multiply(BigDecimal.valueOf(-quantity)));
    long orderId = orders.nextId(customerId);
    orders.add(new Order(customerId, orderId, Instant.now()));
    orders.addLine(new OrderLine(customerId, orderId, product.id(), quantity, product.price()));
  }
}
