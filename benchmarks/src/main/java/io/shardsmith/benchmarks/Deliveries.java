package io.shardsmith.benchmarks;

import io.shardsmith.runtime.Transactions;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Times messages beside single inserts, in alternating rounds. */
final class Deliveries {
  private static final int ACCOUNTS = 1000;
  private static final int CALLS_OF_A_CLIENT = 1500;
  private static final int WARM_UP_ROUNDS = 4;

  private final Ledger ledger;
  private final ExecutorService threads;
  private final int clients;
  private final AtomicLong ids = new AtomicLong();

  Deliveries(Ledger ledger, ExecutorService threads, int clients) {
    this.ledger = ledger;
    this.threads = threads;
    this.clients = clients;
  }

  /** The medians of this many rounds. */
  String run(int rounds) {
    List<double[]> rates =
        Stream.generate(() -> new double[] {inserts(), backlog(), endToEnd()})
            .limit(WARM_UP_ROUNDS + rounds)
            .toList()
            .subList(WARM_UP_ROUNDS, WARM_UP_ROUNDS + rounds);
    if (ledger.postings().count() != ids.get()) {
      throw new IllegalStateException("Not every message was applied");
    }
    var table =
        new StringJoiner("\n")
            .add("| Work | A second | Against inserts |")
            .add("| --- | ---: | ---: |");
    List<String> names =
        List.of(
            "Single inserts",
            "Messages delivered from a backlog",
            "Messages sent one by one, and delivered");
    for (int i = 0; i < names.size(); i++) {
      int work = i;
      table.add(
          String.format(
              Locale.ROOT,
              "| %s | %,.0f | %.2f× |",
              names.get(i),
              median(rates, it -> it[work]),
              median(rates, it -> it[work] / it[0])));
    }
    return table.toString();
  }

  private double inserts() {
    long start = System.nanoTime();
    onEachClient(() -> repeat(id -> ledger.postings().add(new Ledger.Posting(id % ACCOUNTS, id))));
    return rateSince(start);
  }

  /** The clock starts when all of the senders' transactions are about to commit. */
  private double backlog() {
    var start = new AtomicLong();
    var allSent = new CyclicBarrier(clients, () -> start.set(System.nanoTime()));
    onEachClient(() -> {
      long from = ThreadLocalRandom.current().nextLong(ACCOUNTS);
      ledger.useTransaction(() -> {
        repeat(id -> ledger.posts().send(new Ledger.Post(from, id % ACCOUNTS, id)));
        allSent.await();
      });
    });
    awaitDelivered();
    return rateSince(start.get());
  }

  private double endToEnd() {
    long start = System.nanoTime();
    onEachClient(() ->
        repeat(id -> ledger.posts().send(new Ledger.Post(id * 7 % ACCOUNTS, id % ACCOUNTS, id))));
    awaitDelivered();
    return rateSince(start);
  }

  private void repeat(LongConsumer call) {
    for (int i = 0; i < CALLS_OF_A_CLIENT; i++) {
      call.accept(ids.getAndIncrement());
    }
  }

  private void onEachClient(Transactions.Action<Exception> work) {
    Runnable client =
        () -> {
          try {
            work.run();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(client, threads))
        .limit(clients)
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void awaitDelivered() {
    while (ledger.posts().lag().pending() > 0) {
      LockSupport.parkNanos(20_000_000);
    }
  }

  private double rateSince(long start) {
    return 1e9 * clients * CALLS_OF_A_CLIENT / (double) (System.nanoTime() - start);
  }

  private static double median(List<double[]> rounds, ToDoubleFunction<double[]> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
  }
}
