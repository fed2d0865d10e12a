package io.shardsmith.tests.moves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.Verification;
import io.shardsmith.admin.access.AdminCluster;
import io.shardsmith.admin.move.Move;
import io.shardsmith.admin.move.Mover;
import io.shardsmith.admin.verify.Verifier;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.runtime.placement.Range;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.moves.Market.Customer;
import io.shardsmith.tests.moves.Market.Order;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A filled cluster of two nodes, a client of it, and movers that can be stopped at any step. */
final class Rig {
  static final int CUSTOMERS = 40;
  static final String GROUP = "customer";

  /** The second node's default, so that every move crosses time zones. */
  private static final String FAR_ZONE = "Pacific/Chatham";

  static final Range<Integer> OF_FIRST = new Range<>(Long.MIN_VALUE, -1, 1);

  /** All that node-1 has of the group, to node-2, and back. */
  static final Move AWAY = new Move(GROUP, 1, 2, List.of(OF_FIRST));

  static final Move BACK = new Move(GROUP, 2, 1, List.of(OF_FIRST));

  /** Ends a mover as a kill does: no handler of exceptions runs. */
  static final class Killed extends Error {
    private static final long serialVersionUID = 1;
  }

  final Databases databases;
  final List<TestDatabase> nodes;
  final Market market;
  final Market.Shelves shelves;
  final AdminCluster cluster;
  final Mover mover;
  private final Map<String, Runnable> actions = new ConcurrentHashMap<>();
  private final Map<Integer, Oracle> oracles = new HashMap<>();

  Rig(Databases databases) {
    this.databases = databases;
    this.nodes = new ArrayList<>(databases.create(2));
    if (databases.engine() == Engine.POSTGRESQL) {
      TestDatabase second = nodes.getLast();
      second.execute("alter database " + second.name() + " set timezone = '" + FAR_ZONE + "'");
    }
    this.market = databases.closeLater(ShardedMarket.open(config()));
    this.shelves = market.shelves();
    market.createSchema();
    shelves.saveProduct(new Market.Product("tea", "Tea"));
    shelves.add(LongStream.range(0, CUSTOMERS).mapToObj(Rig::customer).toList());
    shelves.addOrders(
        LongStream.range(0, 2 * CUSTOMERS).mapToObj(i -> order(i / 2, (int) i % 2)).toList());
    this.cluster = databases.closeLater(new AdminCluster(config(), (task, _, _) -> reached(task)));
    this.mover = new Mover(cluster);
  }

  static Customer customer(long id) {
    return new Customer(id, "c" + id + "@example.com", "city " + id % 7, 0);
  }

  static Order order(long customer, int position) {
    return new Order(
        customer,
        null,
        "tea",
        new BigDecimal("12345678901234567890.0123456789"),
        0.1 + 0.2,
        Instant.parse("2026-03-29T01:30:00.123456Z"),
        LocalDateTime.parse("2026-03-29T02:30:00.000001"),
        "{\"a\": \"\\\\ ' é😀\"}",
        position == 0 ? null : new byte[] {0, -1, '\'', '\\', '\n'},
        position);
  }

  ClusterConfig config() {
    String zone =
        switch (databases.engine()) {
          case POSTGRESQL -> "";
          case MARIADB -> "&sessionVariables=time_zone='+12:45'";
          case H2 -> ";TIME ZONE=" + FAR_ZONE;
        };
    return ClusterConfig.ofUrls(nodes.get(0).url(), nodes.get(1).url() + zone).withPoolSize(4);
  }

  /** Runs an action on the mover's thread, once, when it next reports this step. */
  void at(String step, Runnable action) {
    actions.put(step, action);
  }

  void whicheverComesFirst(Runnable action, String... steps) {
    for (String step : steps) {
      at(
          step,
          () -> {
            Stream.of(steps).forEach(actions::remove);
            action.run();
          });
    }
  }

  void killAt(String step, Runnable work) {
    at(
        step,
        () -> {
          throw new Killed();
        });
    assertThatThrownBy(work::run, "the mover gets to %s", step).isInstanceOf(Killed.class);
  }

  void move(Move... moves) {
    mover.run(List.of(moves), Throttle.NONE);
    assertThat(actions.keySet()).as("steps that never came").isEmpty();
  }

  Oracle node(int number) {
    return oracles.computeIfAbsent(number, _ -> databases.oracle(nodes.get(number - 1)));
  }

  void onEach(String... statements) {
    nodes.forEach(node -> node.execute(statements));
  }

  List<Long> customersOn(int number) {
    return node(number).list(Long.class, "select id from customer order by id");
  }

  long count(int number, String from) {
    return node(number).list(Long.class, "select count(*) from " + from).getFirst();
  }

  /** No move has left anything behind, and every row and entry is where it belongs. */
  void assertSettled() {
    assertThat(mover.pending()).isEmpty();
    for (Node node : cluster.nodes()) {
      assertThat(count(node.number(), "shardsmith_move")).isZero();
      assertThat(count(node.number(), "shardsmith_node where moving")).isZero();
    }
    Verification found = new Verifier(cluster).verify();
    assertThat(found.isSound()).as("%s", found.findings()).isTrue();
  }

  static void await(String what, BooleanSupplier condition) {
    Instant limit = Instant.now().plus(Duration.ofMinutes(2));
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as(what).isBefore(limit);
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  private void reached(String task) {
    Runnable action = actions.remove(task.substring(task.lastIndexOf(':') + 1).strip());
    if (action != null) {
      action.run();
    }
  }
}
