package io.shardsmith.sample;

import io.micronaut.context.ApplicationContext;
import io.shardsmith.sample.shop.Credit;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Gift;
import io.shardsmith.sample.shop.Product;
import io.shardsmith.sample.shop.Shop;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** Stocks the shop, and makes a call on each kind of route. */
@Singleton
public final class Tour {
  private static final List<Product> PRODUCTS =
      List.of(
          new Product(1, "Anvil", new BigDecimal("120.00")),
          new Product(2, "Hammer", new BigDecimal("18.50")),
          new Product(3, "Tongs", new BigDecimal("9.75")));

  private static final List<Customer> CUSTOMERS =
      List.of(
          new Customer(1, "ada@example.com", "Ada"),
          new Customer(2, "bo@example.com", "Bo"),
          new Customer(3, "chen@example.com", "Chen"),
          new Customer(4, "dara@example.com", "Dara"),
          new Customer(5, "emil@example.com", "Emil"));

  private final Shop shop;
  private final Checkout checkout;

  Tour(Shop shop, Checkout checkout) {
    this.shop = shop;
    this.checkout = checkout;
  }

  public static void main(String[] args) {
    try (ApplicationContext context = ApplicationContext.run()) {
      context.getBean(Tour.class).run();
    }
  }

  void run() {
    IO.println("Stock the shop, unless an earlier run did");
    if (shop.products().count() == 0) {
      shop.products().addAll(PRODUCTS);
      shop.customers().addAll(CUSTOMERS);
      shop.credits()
          .addAll(CUSTOMERS.stream().map(it -> new Credit(it.id(), BigDecimal.TEN)).toList());
    }

    IO.println("\nPlace three orders, each in one transaction");
    checkout.buy(1, 1, 1);
    checkout.buy(1, 2, 2);
    checkout.buy(4, 2, 3);

    IO.println("\nFind a customer by email, and what she bought");
    Customer ada = shop.customers().byEmail("ada@example.com").orElseThrow();
    shop.orders().latestPurchases(ada.id(), 5).forEach(Tour::show);

    IO.println("\nReport the sales of all nodes");
    shop.orders().salesReport().forEach(Tour::show);

    IO.println("\nGive store credit to a friend, and to nobody. Each saga runs once for its id");
    give("birthday", new Gift(1, 4, new BigDecimal("2.50")));
    give("typo", new Gift(1, 44, new BigDecimal("5.00")));
    show(shop.credits().of(1));
  }

  private void give(String id, Gift gift) {
    shop.gifts().start(id, gift);
    show(shop.gifts().await(id, Duration.ofSeconds(30)));
  }

  private static void show(Object row) {
    IO.println("    " + row);
  }
}
