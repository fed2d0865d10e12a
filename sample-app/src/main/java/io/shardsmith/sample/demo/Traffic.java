package io.shardsmith.sample.demo;

import io.micronaut.scheduling.annotation.Scheduled;
import io.shardsmith.sample.shop.Accounts;
import io.shardsmith.sample.shop.Checkout;
import io.shardsmith.sample.shop.Customer;
import io.shardsmith.sample.shop.Product;
import io.shardsmith.sample.shop.Shop;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Invented shoppers: up to 50 visits a second, of which one in five ends in an order. */
@Singleton
public final class Traffic {
  private static final System.Logger LOG = System.getLogger(Traffic.class.getName());

  public record State(boolean running, @Nullable Customer celebrity, long visits, long failures) {}

  private final Shop shop;
  private final Accounts accounts;
  private final Checkout checkout;
  private final ExecutorService shoppers = Executors.newVirtualThreadPerTaskExecutor();
  private final Semaphore room = new Semaphore(20);
  private final AtomicLong visits = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();
  private volatile boolean running;
  private volatile @Nullable Customer celebrity;

  Traffic(Shop shop, Accounts accounts, Checkout checkout) {
    this.shop = shop;
    this.accounts = accounts;
    this.checkout = checkout;
  }

  public void setRunning(boolean running) {
    this.running = running;
  }

  /** Half of all visits then go to this customer's page. */
  public void setCelebrity(@Nullable Customer customer) {
    celebrity = customer;
  }

  public State state() {
    return new State(running, celebrity, visits.get(), failures.get());
  }

  @Scheduled(fixedDelay = "20ms")
  synchronized void letOneIn() {
    if (running && room.tryAcquire()) {
      shoppers.execute(this::countedVisit);
    }
  }

  @PreDestroy
  synchronized void close() {
    running = false;
    shoppers.close();
  }

  private void countedVisit() {
    try {
      visit(ThreadLocalRandom.current());
      visits.incrementAndGet();
    } catch (RuntimeException e) {
      failures.incrementAndGet();
      LOG.log(System.Logger.Level.WARNING, "a visit failed: " + e.getMessage());
    } finally {
      room.release();
    }
  }

  private void visit(ThreadLocalRandom random) {
    Customer famous = celebrity;
    if (famous != null && random.nextBoolean()) {
      accounts.of(shop.customers().get(famous.id()).orElseThrow());
      return;
    }
    Customer shopper = Stock.customer(1 + random.nextInt(Stock.CUSTOMERS));
    accounts.of(shop.customers().byEmail(shopper.email()).orElseThrow());
    if (random.nextInt(5) == 0) {
      Product product = Stock.PRODUCTS.get(random.nextInt(Stock.PRODUCTS.size()));
      // They bring their own money, so they never run out.
      shop.credits().add(shopper.id(), product.price());
      checkout.buy(shopper.id(), product, 1);
    }
  }
}
