package io.shardsmith.benchmarks;

import io.shardsmith.benchmarks.contestant.Contestant;
import io.shardsmith.benchmarks.contestant.ShardsmithContestant;
import io.shardsmith.benchmarks.shop.Customer;
import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.Purchase;
import io.shardsmith.benchmarks.shop.Rows;
import io.shardsmith.benchmarks.shop.Total;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * Something to time.
 *
 * @param call the timed call, whose arguments follow from its number
 * @param answer turns what a call returned into what the contestants must agree on
 * @param forgetAfter how many calls a contestant may make before it must forget where rows are
 */
record Workload(String name, Call call, Answer answer, long forgetAfter) {
  Workload(String name, Call call, Answer answer) {
    this(name, call, answer, Long.MAX_VALUE);
  }

  interface Call {
    Object run(Contestant contestant, long n);
  }

  interface Answer {
    Object of(Contestant contestant, long n, Object returned);
  }

  private static final int BATCH = 1000;

  // Each write has its own range of ids.
  private static final long INSERTED = 100_000_000;
  private static final long CHECKED_OUT = 200_000_000;
  private static final long BATCHED = 300_000_000;

  /** The workloads of the geometric mean. */
  static final List<String> HEADLINE =
      List.of(
          "point-read",
          "last-20",
          "join",
          "in-100",
          "top-10",
          "group-by-enum",
          "offset-10000",
          "email-cold",
          "insert",
          "batch-1000",
          "transaction");

  /** The reads come first, so that they see the same rows for every contestant. */
  static final List<Workload> ALL =
      List.of(
          read("point-read", (c, n) -> readOrder(c, Rows.pick(n, Rows.ORDERS))),
          read("last-20", (c, n) -> c.queries().latestOrders(Rows.pick(n, Rows.BUYERS))),
          read("join", (c, n) -> readPurchases(c, Rows.pick(n, Rows.ORDERS))),
          read("top-10", (c, _) -> c.queries().largestOrders()),
          read("group-by-enum", (c, _) -> c.queries().totalsByStatus(Rows.order(2000).placedAt())),
          read("group-by-text", (c, _) -> c.queries().totalsByCountry(2000)),
          new Workload(
              "in-100",
              (c, n) -> c.queries().customers(Rows.range(100 * n, 100, Workload::anyCustomer)),
              (_, _, rows) -> new HashSet<>((List<?>) rows)),
          read("offset-10000", (c, _) -> c.queries().ordersAt(Rows.DEPTH)),
          read("cursor", (c, _) -> c.pageByCursor()),
          read(
              "cursor-against-offset",
              (c, _) ->
                  c instanceof ShardsmithContestant
                      ? c.pageByCursor()
                      : c.queries().ordersAt(Rows.DEPTH)),
          read("email-cold", (c, n) -> c.queries().customerByEmail(Rows.email(anyCustomer(n))))
              .cold(),
          read("email-warm", (c, n) -> c.queries().customerByEmail(Rows.email(Rows.pick(n, 100)))),
          write(
              "insert",
              (c, n) -> c.queries().addOrder(Rows.order(INSERTED + n)),
              (c, n) -> readOrder(c, INSERTED + n)),
          write(
              "transfer",
              (c, n) -> c.transfer(payer(n)),
              (c, n) -> List.of(c.queries().customers(List.of(payer(n))), allSpent(c))),
          write(
              "transaction",
              (c, n) ->
                  c.checkOut(Rows.order(CHECKED_OUT + n), Rows.lines(CHECKED_OUT + n).getFirst()),
              (c, n) ->
                  List.of(
                      readPurchases(c, CHECKED_OUT + n),
                      c.queries().customers(List.of((CHECKED_OUT + n) % Rows.BUYERS)))),
          write(
              "insert-indexed",
              (c, n) -> c.queries().addCustomer(Rows.customer(INSERTED + n)),
              (c, n) -> readCustomer(c, INSERTED + n)),
          write(
              "batch-1000",
              (c, n) -> c.queries().addOrders(Rows.range(BATCHED + BATCH * n, BATCH, Rows::order)),
              (c, n) -> Rows.range(BATCHED + BATCH * n, 20, id -> readOrder(c, id))),
          write(
              "batch-1000-indexed",
              (c, n) ->
                  c.queries().addCustomers(Rows.range(BATCHED + BATCH * n, BATCH, Rows::customer)),
              (c, n) -> Rows.range(BATCHED + BATCH * n, 20, id -> readCustomer(c, id))));

  static Workload named(String name) {
    return ALL.stream()
        .filter(workload -> workload.name.equals(name))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "No workload is named "
                    + name
                    + ". There are "
                    + ALL.stream().map(Workload::name).toList()));
  }

  /** Leaves half of the customers for the turn in which the count is reached. */
  private Workload cold() {
    return new Workload(name, call, answer, Rows.CUSTOMERS / 2);
  }

  private static Workload read(String name, Call call) {
    return new Workload(name, call, (_, _, returned) -> returned);
  }

  private static Workload write(String name, ObjLongConsumer<Contestant> write, Call readBack) {
    Call call =
        (contestant, n) -> {
          write.accept(contestant, n);
          return contestant;
        };
    return new Workload(name, call, (contestant, n, _) -> readBack.run(contestant, n));
  }

  /** Strides through all customers before it repeats one. */
  private static long anyCustomer(long n) {
    return n * 7919 % Rows.CUSTOMERS;
  }

  /** Not a buyer, so that other workloads' charges stay comparable. */
  private static long payer(long n) {
    return (long) Rows.BUYERS + Rows.pick(n, Rows.CUSTOMERS / 3 - Rows.BUYERS);
  }

  private static BigDecimal allSpent(Contestant contestant) {
    return contestant.queries().totalsByCountry(Rows.CUSTOMERS).stream()
        .map(Total::amount)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static Order readOrder(Contestant contestant, long id) {
    return contestant.queries().order(id % Rows.BUYERS, id);
  }

  private static List<Purchase> readPurchases(Contestant contestant, long orderId) {
    return contestant.queries().purchases(orderId % Rows.BUYERS, orderId);
  }

  private static Customer readCustomer(Contestant contestant, long id) {
    return contestant.queries().customerByEmail(Rows.email(id));
  }
}
