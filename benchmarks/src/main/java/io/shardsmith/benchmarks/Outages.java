package io.shardsmith.benchmarks;

import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.Rows;
import io.shardsmith.benchmarks.shop.ShardedShop;
import io.shardsmith.benchmarks.shop.Shop;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.tests.Databases;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;

/** Stops or freezes one of four servers, and times the calls for its keys and for the others. */
final class Outages {
  private static final Duration PHASE = Duration.ofSeconds(4);

  /** Requests for the lost keys keep arriving, however long the earlier ones take. */
  private static final Duration ARRIVALS = Duration.ofMillis(5);

  private final Turns turns;
  private final List<OwnServer> servers = new ArrayList<>();
  private final Shop shop;
  private final Map<String, List<Order>> ordersByNode;

  Outages(Databases databases, Turns turns) throws IOException {
    this.turns = turns;
    while (servers.size() < 4) {
      servers.add(databases.closeLater(new OwnServer()));
    }
    String[] urls = servers.stream().map(OwnServer::url).toArray(String[]::new);
    shop = databases.closeLater(ShardedShop.open(ClusterConfig.ofUrls(urls)));
    shop.createSchema();
    shop.queries().addCustomers(Rows.range(0, Rows.BUYERS, Rows::customer));
    shop.queries().addOrders(Rows.range(0, Rows.BUYERS, Rows::order));
    ordersByNode =
        shop.onEachNode((_, connection) -> {
          var orders = new ArrayList<Order>();
          try (Statement select = connection.createStatement();
              ResultSet ids = select.executeQuery("select id from orders")) {
            while (ids.next()) {
              orders.add(Rows.order(ids.getLong(1)));
            }
          }
          return orders;
        });
  }

  void run(int rounds) throws IOException, InterruptedException {
    IO.println(
        """
        | Node | Fault | Other keys ÷ before and after | Slowest failure | Median failure | Most waiting | Threads | Live heap | Back after |
        | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\
        """);
    new Phase(3).run();
    for (int round = 0; round < rounds; round++) {
      for (int victim : List.of(3, 0)) {
        IO.println(outage(victim, false));
        IO.println(outage(victim, true));
      }
    }
  }

  private String outage(int victim, boolean freezes) throws IOException, InterruptedException {
    OwnServer server = servers.get(victim);
    Phase before = new Phase(victim).run();
    if (freezes) {
      server.signal("STOP");
    } else {
      server.stop();
    }
    Phase during = new Phase(victim).run();
    if (freezes) {
      server.signal("CONT");
    } else {
      server.startAgain();
    }
    long back = System.nanoTime();
    while (!during.readsLostKey()) {
      Thread.sleep(ARRIVALS);
    }
    double recovery = (System.nanoTime() - back) / 1e9;
    Phase after = new Phase(victim).run();
    List<Long> failures = during.failureNanos.stream().sorted().toList();
    return String.format(
        Locale.ROOT,
        "| %s | %s | **%.2f** | %.2f s | %.2f ms | %d | %d → %d | %d → %d MB | %.1f s |",
        victim == 0 ? "the catalog" : "another",
        freezes ? "frozen" : "stopped",
        2 * during.callsPerSecond / (before.callsPerSecond + after.callsPerSecond),
        failures.getLast() / 1e9,
        failures.get(failures.size() / 2) / 1e6,
        during.mostWaiting.get(),
        before.threads,
        during.threads,
        before.heap >> 20,
        during.heap >> 20,
        recovery);
  }

  /** A few seconds of calls for one node's keys and for all the others. */
  private final class Phase {
    private final List<Order> lost;
    private final List<Order> others;
    private final Queue<Long> failureNanos = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final LongAccumulator mostWaiting = new LongAccumulator(Math::max, 0);
    private double callsPerSecond;
    private int threads;
    private long heap;

    Phase(int victim) {
      var all = new ArrayList<>(ordersByNode.values());
      lost = all.remove(victim);
      others = all.stream().flatMap(List::stream).toList();
    }

    Phase run() {
      var lane = new Turns.Lane(n -> read(others.get(Rows.pick(n, others.size()))));
      try (ScheduledExecutorService arrivals = Executors.newSingleThreadScheduledExecutor()) {
        var _ =
            arrivals.scheduleAtFixedRate(
                () -> Thread.startVirtualThread(this::readsLostKey),
                0,
                ARRIVALS.toNanos(),
                TimeUnit.NANOSECONDS);
        callsPerSecond =
            turns.run(List.of(lane), PHASE).getFirst().stream()
                .mapToDouble(Slice::callsPerSecond)
                .average()
                .orElseThrow();
      }
      threads = ManagementFactory.getThreadMXBean().getThreadCount();
      ManagementFactory.getMemoryMXBean().gc();
      heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      return this;
    }

    boolean readsLostKey() {
      long start = System.nanoTime();
      mostWaiting.accumulate(waiting.incrementAndGet());
      try {
        return read(lost.getFirst()).equals(lost.getFirst());
      } catch (NodeUnavailableException _) {
        failureNanos.add(System.nanoTime() - start);
        return false;
      } finally {
        waiting.decrementAndGet();
      }
    }

    private Order read(Order order) {
      return shop.queries().order(order.customerId(), order.id());
    }
  }
}
