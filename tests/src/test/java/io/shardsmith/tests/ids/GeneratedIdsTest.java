package io.shardsmith.tests.ids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.tests.*;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.ids.Store.*;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** What inserts get for ids, and where queries by a routed id go. */
class GeneratedIdsTest {
  record Fixture(Store store, Store other, List<Oracle> nodes, Deque<CallReport> calls) {
    static Fixture create(Databases databases) {
      List<TestDatabase> nodes = databases.create(4);
      var config = ClusterConfig.ofUrls(Databases.urls(nodes));
      var calls = new ConcurrentLinkedDeque<CallReport>();
      return new Fixture(
          Store.open(databases, config.withListener(calls::add)),
          Store.open(databases, config),
          nodes.stream().map(databases::oracle).toList(),
          calls);
    }

    Rows rows() {
      return store.rows();
    }
  }

  @AutoClose static final PerEngine<Fixture> FIXTURE = new PerEngine<>(Fixture::create);

  @OnEachEngine
  void twoDefaultClientsNeverShareAnId(Engine engine) throws Exception {
    Fixture fixture = FIXTURE.on(engine);
    List<Callable<List<Long>>> writers =
        IntStream.range(0, 8)
            .mapToObj(i -> i % 2 == 0 ? fixture.store() : fixture.other())
            .<Callable<List<Long>>>map(client -> () -> client.rows().newIds(1_500))
            .toList();
    Set<Long> ids = new HashSet<>();

    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<List<Long>> written : threads.invokeAll(writers)) {
        ids.addAll(written.get());
      }
    }

    assertThat(ids).hasSize(12_000).allMatch(id -> id >= 1L << 40 && id < 1L << 53);
  }

  @OnEachEngine
  void keysThatAreGeneratedOneAtATimeSpreadEvenly(Engine engine) {
    Fixture fixture = FIXTURE.on(engine);
    Map<String, Integer> rowsByNode = new HashMap<>();

    for (int i = 0; i < 1_000; i++) {
      fixture.rows().newId();
      rowsByNode.merge(fixture.calls().getLast().nodes().getFirst(), 1, Integer::sum);
    }

    // Six standard deviations either way.
    assertThat(rowsByNode.values()).hasSize(4).allMatch(rows -> Math.abs(rows - 250) < 83);
  }

  @OnEachEngine
  void anIdThatIsGivenIsKept(Engine engine) {
    assertThat(FIXTURE.on(engine).rows().add(new Customer(7))).isEqualTo(new Customer(7));
  }

  @OnEachEngine
  void anUpsertGeneratesAnIdOnlyForANewRow(Engine engine) {
    Rows rows = FIXTURE.on(engine).rows();

    Tag first = rows.put(new Tag(null, "first"));
    Tag second = rows.put(new Tag(0L, "second"));
    rows.put(new Tag(first.id(), "renamed"));

    assertThat(rows.tag(first.id()).name()).isEqualTo("renamed");
    assertThat(rows.tag(second.id()).name()).isEqualTo("second");
  }

  @OnEachEngine
  void aUuidIsOfVersionSeven(Engine engine) {
    long before = System.currentTimeMillis();

    UUID id = FIXTURE.on(engine).rows().add(new Event(null)).id();

    assertThat(List.of(id.version(), id.variant())).containsExactly(7, 2);
    assertThat(id.getMostSignificantBits() >>> 16).isBetween(before, System.currentTimeMillis());
  }

  @OnEachEngine
  void aRoutedIdFindsItsRowOnOneNode(Engine engine) {
    Fixture fixture = FIXTURE.on(engine);
    Rows rows = fixture.rows();
    List<Order> orders =
        rows.addOrders(rows.newIds(40).stream().map(id -> new Order(id, null, 1)).toList());

    fixture.calls().clear();
    for (Order order : orders) {
      assertThat(rows.order(order.id())).contains(order);
      assertThat(rows.buyer(order.id()).id()).isEqualTo(order.customerId());
      assertThat(rows.setTotal(order.id(), 1)).isOne();
    }

    assertThat(fixture.calls()).hasSize(120).allMatch(call -> call.nodes().size() == 1);
    assertThat(rows.orders(orders.stream().map(Order::id).toList()))
        .containsExactlyInAnyOrderElementsOf(orders);
  }

  @OnEachEngine
  void anIdThatWasNeverRoutedFindsNothing(Engine engine) {
    Rows rows = FIXTURE.on(engine).rows();
    var stranger = new OrderId(UUID.randomUUID());

    assertThat(rows.order(stranger)).isEmpty();
    assertThat(rows.order(null)).isEmpty();
    assertThat(rows.count(stranger)).isZero();
    assertThat(rows.setTotal(stranger, 1)).isZero();
  }

  @OnEachEngine
  void aRoutedIdStaysWithItsKey(Engine engine) {
    Fixture fixture = FIXTURE.on(engine);
    Rows rows = fixture.rows();
    Order order = rows.add(new Order(1, null, 1));

    assertThatThrownBy(() -> rows.add(new Order(2, order.id(), 1)))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContainingAll("Rows.add", "not generated for this shard key");
    assertThatThrownBy(() -> rows.save(new Order(2, order.id(), 1)))
        .isInstanceOf(InvalidValueException.class);
    assertThatThrownBy(() -> rows.add(new Order(2, new OrderId(UUID.randomUUID()), 1)))
        .isInstanceOf(InvalidValueException.class);

    assertThat(fixture.nodes())
        .allMatch(node -> node.rows("select id from orders where customer_id = 2").isEmpty());
  }

  @OnEachEngine
  void aRoutedIdBindsATransactionToItsKey(Engine engine) {
    Store store = FIXTURE.on(engine).store();
    Rows rows = store.rows();
    Order elsewhere = rows.add(new Order(3, null, 1));

    store.useTransaction(() -> {
      Order order = rows.add(new Order(rows.newId(), null, 1));
      assertThat(rows.order(order.id())).contains(order);
    });

    assertThatThrownBy(() ->
            store.useTransaction(() -> {
              rows.order(elsewhere.id());
              rows.newId();
            }))
        .isInstanceOf(CrossShardException.class);
  }
}
