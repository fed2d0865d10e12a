package io.shardsmith.sample.shop;

import io.shardsmith.micronaut.ShardedTransaction;
import io.shardsmith.sample.shop.Orders.Purchase;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.util.List;

@Singleton
public class Accounts {
  public static final BigDecimal WELCOME_CREDIT = new BigDecimal("500.00");

  /** All of this is on one node. */
  public record Account(Customer customer, BigDecimal credit, List<Purchase> purchases) {}

  private final Customers customers;
  private final Credits credits;
  private final Orders orders;

  Accounts(Customers customers, Credits credits, Orders orders) {
    this.customers = customers;
    this.credits = credits;
    this.orders = orders;
  }

  @ShardedTransaction(retries = 5)
  public Account open(String name, String email) {
    Customer customer = customers.add(new Customer(0, email, name));
    credits.open(new Credit(customer.id(), WELCOME_CREDIT));
    return new Account(customer, WELCOME_CREDIT, List.of());
  }

  public Account of(Customer customer) {
    return new Account(
        customer, credits.of(customer.id()).balance(), orders.latestPurchases(customer.id(), 3));
  }
}
