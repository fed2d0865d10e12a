package io.shardsmith.tests.moves;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.TransactionOptions;
import io.shardsmith.runtime.Transactions;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.moves.Market.Customer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Writers and readers that meet a move at its worst moments. */
@Execution(ExecutionMode.CONCURRENT)
class RacesTest {
  @OnEachEngine
  void everyChangeDuringTheCopyArrives(Databases databases) throws SQLException {
    var rig = new Rig(databases);
    Market.Shelves shelves = rig.shelves;
    rig.onEach("create unique index one_in_each_place on orders (customer_id, position)");
    List<Long> moving = rig.customersOn(1);
    long many = moving.get(0);
    shelves.addOrders(IntStream.range(2, 600).mapToObj(i -> Rig.order(many, i)).toList());
    var expected = new AtomicReference<List<Object>>();
    try (Connection slow = rig.nodes.getFirst().connect();
        Statement late = slow.createStatement()) {
      slow.setAutoCommit(false);
      rig.at("copying", () -> moving.forEach(shelves::visit));
      rig.at(
          "catching up",
          () -> {
            // The first entry of the log, which commits only after later ones have been consumed.
            run(() ->
                late.executeUpdate("update customer set visits = 100 where id = " + moving.get(1)));
            // Each unique value passes to another row, over more than one page of the log.
            rig.market.useTransaction(() -> {
              shelves.reorder(many, 0, -1);
              IntStream.range(1, 600).forEach(i -> shelves.reorder(many, i, i - 1));
              shelves.reorder(many, -1, 599);
            });
            shelves.reorder(many, 0, -1);
            shelves.reorder(many, 599, 0);
            shelves.removeOrders(moving.get(2));
            shelves.saveProduct(new Market.Product("new", "New"));
            shelves.addOrders(List.of(Rig.order(moving.get(3), 9)));
            rig.node(1).update("update orders set sku = 'new' where position = 9");
          });
      rig.at("waiting for transactions to end", () -> run(slow::commit));
      rig.at(
          "freezing",
          () -> shelves.save(new Customer(moving.get(4), "late@example.com", "late", 7)));
      rig.at("flipping", () -> expected.set(List.of(shelves.customers(), shelves.orders())));
      rig.move(Rig.AWAY);
    }
    assertThat(rig.customersOn(1)).isEmpty();
    assertThat(List.of(shelves.customers(), shelves.orders()))
        .usingRecursiveComparison()
        .isEqualTo(expected.get());
    assertThat(shelves.customer(moving.get(1)).orElseThrow().visits()).isEqualTo(100);
    assertThat(shelves.byEmail("late@example.com")).map(Customer::id).contains(moving.get(4));
    Rig.await(
        "the eventual index follows", () -> shelves.inCity("late").equals(List.of(moving.get(4))));
    rig.assertSettled();
  }

  @OnEachEngine
  void aClientThatSleepsWhileItsKeyLeavesAndReturnsLosesNothing(Databases databases)
      throws Exception {
    var rig = new Rig(databases);
    long key = rig.customersOn(1).getFirst();
    Proxy proxy = databases.proxy(rig.nodes.getFirst());
    ClusterConfig slow = ClusterConfig.ofUrls(proxy.url(), rig.nodes.getLast().url());
    Market.Shelves sleeper = databases.closeLater(ShardedMarket.open(slow)).shelves();
    Held<Boolean> afterFlip = Held.of(proxy, "visits + 1", () -> sleeper.visit(key));
    Held<Integer> deletion = Held.of(proxy, "delete from orders", () -> sleeper.removeOrders(key));
    Held<Optional<Customer>> read = Held.of(proxy, "from customer", () -> sleeper.customer(key));
    Held<List<Customer>> scatter = Held.of(proxy, "from customer", sleeper::customers);
    Held<Boolean> onTheWayBack = Held.of(proxy, "visits + 1", () -> sleeper.visit(key));
    Held<Boolean> afterReturn = Held.of(proxy, "visits + 1", () -> sleeper.visit(key));

    rig.at(
        "cleaning",
        () -> {
          assertThat(afterFlip.finish()).isTrue();
          assertThat(deletion.finish()).isEqualTo(2);
          assertThat(read.finish().orElseThrow().visits()).isEqualTo(1);
          assertThat(scatter.finish())
              .hasSize(Rig.CUSTOMERS)
              .contains(rig.shelves.customer(key).orElseThrow());
          rig.at("checking the copy", () -> assertThat(onTheWayBack.finish()).isTrue());
        });
    rig.move(Rig.AWAY, Rig.BACK);
    assertThat(afterReturn.finish()).isTrue();

    assertThat(rig.shelves.customer(key).orElseThrow().visits()).isEqualTo(3);
    assertThat(rig.shelves.orders()).hasSize(2 * Rig.CUSTOMERS - 2);
    assertThat(rig.customersOn(1)).contains(key);
    rig.assertSettled();
  }

  @OnEachEngine
  void aFreezeRollsBackOnlyTheTransactionThatItOvertakes(Databases databases) {
    var rig = new Rig(databases);
    List<Long> moving = rig.customersOn(1);
    var bodies = new AtomicInteger();
    var written = new CompletableFuture<Boolean>();
    var frozen = new CompletableFuture<Boolean>();
    var overtaken = new AtomicReference<CompletableFuture<Void>>();
    rig.at(
        "freezing",
        () -> {
          overtaken.set(
              Held.aside(() ->
                  rig.market.useTransaction(() -> {
                    bodies.incrementAndGet();
                    written.complete(rig.shelves.visit(moving.getFirst()));
                    frozen.join();
                  })));
          written.join();
          // MariaDB's freeze waits for the transaction, and then gives up for now.
          rig.whicheverComesFirst(
              () -> frozen.complete(true), "sending the last changes", "waiting to freeze again");
        });
    var stop = new AtomicBoolean();
    var acknowledged = new AtomicLong();
    TransactionOptions retrying = TransactionOptions.DEFAULTS.withRetries(20);
    List<CompletableFuture<Void>> writers =
        Stream.<Runnable>of(
                () -> rig.shelves.visit(moving.get(1)),
                () -> rig.market.useTransaction(retrying, () -> rig.shelves.visit(moving.get(2))),
                () -> rig.market.visits().send(new Market.Visit(moving.get(3), moving.get(4))))
            .map(write ->
                Held.aside(() -> {
                  while (!stop.get()) {
                    write.run();
                    acknowledged.incrementAndGet();
                    LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
                  }
                }))
            .toList();
    try {
      rig.move(Rig.AWAY);
    } finally {
      stop.set(true);
    }
    writers.forEach(CompletableFuture::join);

    Throwable failure = overtaken.get().handle((_, thrown) -> thrown).join();
    if (failure == null) {
      acknowledged.incrementAndGet();
    } else {
      assertThat(failure).hasCauseInstanceOf(RetryableException.class);
    }
    assertThat(bodies).hasValue(1);
    Rig.await("messages are delivered", () -> rig.market.visits().lag().pending() == 0);
    assertThat(rig.shelves.customers().stream().mapToLong(Customer::visits).sum())
        .isEqualTo(acknowledged.get());
  }

  @OnEachEngine
  void aFreezeWaitsForATransactionThatIsPrepared(Databases databases) {
    var rig = new Rig(databases);
    long staying = rig.customersOn(2).getFirst();
    long moving = rig.customersOn(1).getFirst();
    Proxy proxy = databases.proxy(rig.nodes.getFirst());
    Market slow =
        databases.closeLater(
            ShardedMarket.open(ClusterConfig.ofUrls(proxy.url(), rig.nodes.getLast().url())));
    var transfer = new AtomicReference<CompletableFuture<Void>>();
    rig.at(
        "freezing",
        () -> {
          Trap commit =
              proxy.holdBefore(sql ->
                  sql.contains("commit") && !sql.startsWith("prepare") && sql.contains("ss1_"));
          transfer.set(
              Held.aside(() ->
                  slow.useDistributedTransaction(() -> {
                    slow.shelves().visit(staying);
                    slow.shelves().visit(moving);
                  })));
          Rig.await(
              "it is prepared",
              () -> commit.isSprung() || transfer.get().isCompletedExceptionally());
          assertThat(transfer.get()).isNotDone();
          rig.whicheverComesFirst(commit::release, "waiting to freeze again", "flipping");
        });
    rig.move(Rig.AWAY);
    transfer.get().join();
    assertThat(rig.shelves.customer(moving).orElseThrow().visits()).isOne();
  }

  private static void run(Transactions.Action<SQLException> action) {
    try {
      action.run();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
