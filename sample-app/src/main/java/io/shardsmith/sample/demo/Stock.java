package io.shardsmith.sample.demo;

import io.micronaut.context.event.StartupEvent;
import io.micronaut.runtime.event.annotation.EventListener;
import io.shardsmith.sample.shop.Accounts;
import io.shardsmith.sample.shop.Checkout;
import io.shardsmith.sample.shop.Credit;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Product;
import io.shardsmith.sample.shop.Shop;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Gives an empty shop its products and some invented customers. */
@Singleton
final class Stock {
  /** Their ids count from 1, far below those that are generated. */
  static final int CUSTOMERS = 400;

  static final List<Product> PRODUCTS =
      List.of(
          new Product(1, "Anvil", new BigDecimal("120.00")),
          new Product(2, "Hammer", new BigDecimal("18.50")),
          new Product(3, "Tongs", new BigDecimal("9.75")),
          new Product(4, "Horseshoe", new BigDecimal("4.20")));

  private static final List<String> NAMES =
      List.of("Ada", "Bo", "Chen", "Dara", "Emil", "Farah", "Gita", "Hugo", "Ines", "Jun");

  private final Shop shop;
  private final Checkout checkout;

  Stock(Shop shop, Checkout checkout) {
    this.shop = shop;
    this.checkout = checkout;
  }

  /** The first ten are ada@example.com to jun@example.com, and the next is ada11@example.com. */
  static Customer customer(int id) {
    String name = NAMES.get((id - 1) % NAMES.size());
    String number = id <= NAMES.size() ? "" : Integer.toString(id);
    String email = name.toLowerCase(Locale.ROOT) + number + "@example.com";
    return new Customer(id, email, (name + " " + number).strip());
  }

  @EventListener
  void fill(StartupEvent started) {
    if (!shop.products().all().isEmpty()) {
      return;
    }
    List<Customer> all = IntStream.rangeClosed(1, CUSTOMERS).mapToObj(Stock::customer).toList();
    shop.customers().putAll(all);
    shop.credits()
        .putAll(all.stream().map(it -> new Credit(it.id(), Accounts.WELCOME_CREDIT)).toList());
    shop.products().addAll(PRODUCTS);
    for (int id = 1; id <= 5; id++) {
      checkout.buy(id, PRODUCTS.get(id % PRODUCTS.size()), 1 + id % 3);
    }
  }
}
