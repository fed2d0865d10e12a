package com.example.shop;

import io.shardsmith.runtime.*;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Uses every method of the shop on four H2 nodes, and fails on a wrong answer. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    var config =
        ClusterConfig.ofUrls("jdbc:h2:mem:a", "jdbc:h2:mem:b", "jdbc:h2:mem:c", "jdbc:h2:mem:d");
    try (Shop shop = ShardedShop.open(config)) {
      shop.createSchema();
      shop.useTransaction(
          () -> {
            shop.customers().add(new Customer(1, "ada@example.com", "Ada", "GB"));
            shop.orders().add(order(1, Status.NEW, 5));
          });
      Orders orders = shop.orders();
      Order paid = order(1, Status.PAID, 5);
      orders.save(paid);
      orders.addAll(LongStream.rangeClosed(2, 9).mapToObj(n -> order(n, Status.PAID, 14)).toList());

      expect(Optional.of(paid), orders.get(1, 1));
      expect(List.of(paid), orders.latest(1, 20));
      expect(List.of(paid), orders.byEmail("ada@example.com"));
      List<StatusTotal> totals = orders.totals();
      expect(List.of(9L), totals.stream().map(StatusTotal::orders).toList());
      expect(13, totals.getFirst().average().intValueExact());
    }
    IO.println("The outside project gave the right answers.");
  }

  private static Order order(long customerId, Status status, long total) {
    return new Order(customerId, 1, status, BigDecimal.valueOf(100 * total, 2), Instant.EPOCH, null);
  }

  private static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("Expected " + expected + " but got " + actual);
    }
  }
}
