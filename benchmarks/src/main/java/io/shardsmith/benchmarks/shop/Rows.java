package io.shardsmith.benchmarks.shop;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;

/** The rows, each a function of its number, so that every contestant gets the same. */
public final class Rows {
  public static final int CUSTOMERS = 60_000;

  /** The first customers, who have orders. */
  public static final int BUYERS = 2_000;

  public static final int ORDERS = 30 * BUYERS;

  /** How many orders precede the page that is read by offset and by cursor. */
  public static final int DEPTH = 10_000;

  public static final BigDecimal CENT = new BigDecimal("0.01");

  private static final Instant OPENING = Instant.parse("2026-01-01T00:00:00Z");
  private static final List<String> COUNTRIES =
      List.of("Brazil", "Canada", "France", "Germany", "India", "Japan", "Kenya");
  private static final List<Order.Status> STATUSES = List.of(Order.Status.values());

  private Rows() {}

  public static Customer customer(long n) {
    String country = COUNTRIES.get(pick(n, COUNTRIES.size()));
    return new Customer(n, email(n), "Customer " + n, country, money(n));
  }

  public static String email(long n) {
    return "customer" + n + "@example.com";
  }

  public static Order order(long n) {
    Order.Status status = STATUSES.get(pick(n, STATUSES.size()));
    return new Order(n % BUYERS, n, status, money(n), OPENING.plusSeconds(n));
  }

  public static List<OrderLine> lines(long order) {
    return List.of(
        new OrderLine(order % BUYERS, order, pick(order, 500), 1),
        new OrderLine(order % BUYERS, order, 500 + pick(order, 499), 2));
  }

  public static <T> List<T> range(long first, int count, LongFunction<T> row) {
    return LongStream.range(first, first + count).mapToObj(row).toList();
  }

  /**
   * Who is paid by a customer of the first third: the next one in the second on another node, if
   * there is another. So payers are always locked before payees, and transfers cannot deadlock.
   */
  public static long payee(long payer, LongToIntFunction nodeOf) {
    long first = payer + CUSTOMERS / 3;
    for (long payee = first; payee < first + 100; payee++) {
      if (nodeOf.applyAsInt(payee) != nodeOf.applyAsInt(payer)) {
        return payee;
      }
    }
    return first;
  }

  /** A number below {@code bound} that looks random, and depends only on {@code n}. */
  public static int pick(long n, int bound) {
    return new SplittableRandom(n).nextInt(bound);
  }

  private static BigDecimal money(long n) {
    return BigDecimal.valueOf(pick(n, 100_003), 2);
  }
}
