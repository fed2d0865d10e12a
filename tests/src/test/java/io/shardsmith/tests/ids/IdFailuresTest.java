package io.shardsmith.tests.ids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.annotations.Colocate;
import io.shardsmith.annotations.GeneratedId;
import io.shardsmith.annotations.Id;
import io.shardsmith.annotations.ShardKey;
import io.shardsmith.annotations.ShardedDatabase;
import io.shardsmith.annotations.Table;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.Database;
import io.shardsmith.tests.*;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** No failure of a node makes an id come twice. Each new client reserves a new block. */
class IdFailuresTest {
  @OnEachEngine
  void aNodeThatWentBackInTimeRepeatsNoId(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    Store.open(databases, ClusterConfig.ofUrls(Databases.urls(nodes)));
    List<Long> ids = new ArrayList<>();

    // Of five reservations on two nodes, at least three are on one.
    for (int i = 0; i < 5; i++) {
      ids.add(firstIdOfANewClient(Databases.urls(nodes)));
      nodes
          .get((int) (ids.getLast() & 0xffff) - 1)
          .execute("delete from shardsmith_id where issuer = " + (ids.getLast() & 0xffff));
    }

    assertThat(ids).doesNotHaveDuplicates();
  }

  @OnEachEngine
  void aReservationWhoseReplyIsLostIsMadeOnAnotherNode(Databases databases) throws Exception {
    List<Proxy> proxies = databases.create(3).stream().map(databases::proxy).toList();
    Store store = Store.open(databases, ClusterConfig.ofUrls(Proxy.urls(proxies)));
    var first = new AtomicBoolean(true);
    var cut = new AtomicInteger();
    for (Proxy proxy : proxies) {
      int number = proxies.indexOf(proxy) + 1;
      proxy.cutAfter(
          sql -> isReservation(sql) && first.getAndSet(false) && cut.compareAndSet(0, number));
    }

    long id = store.rows().newId();

    assertThat(cut).hasPositiveValue();
    assertThat(id & 0xffff).isNotEqualTo(cut.get());
  }

  @OnEachEngine
  void theCatalogNeedNotAnswer(Databases databases) {
    List<Proxy> proxies = databases.create(2).stream().map(databases::proxy).toList();
    var config =
        ClusterConfig.ofUrls(Proxy.urls(proxies)).withConnectionTimeout(Duration.ofMillis(500));
    var calls = new CopyOnWriteArrayList<CallReport>();
    Store store = Store.open(databases, config.withListener(calls::add));
    long key = 0;
    do {
      store.rows().add(new Store.Customer(++key));
    } while (!calls.getLast().nodes().contains("node-2"));

    proxies.getFirst().takeDown();
    Store.Order order = store.rows().add(new Store.Order(key, null, 1));

    assertThat(store.rows().order(order.id())).contains(order);
  }

  @Table("orders")
  @Colocate(Store.Customer.class)
  record PlainOrder(@ShardKey long customerId, @Id @GeneratedId UUID id, int total) {}

  @ShardedDatabase(entities = {Store.Customer.class, PlainOrder.class})
  interface Earlier extends Database {}

  /** Its rows' ids would lead to the wrong nodes. */
  @OnEachEngine(Engine.H2)
  void anExistingTableCannotBecomeRouted(Databases databases) {
    var config = ClusterConfig.ofUrls(databases.createUrls(2));
    databases.closeLater(ShardedEarlier.open(config)).createSchema();

    assertThatThrownBy(() -> Store.open(databases, config))
        .isInstanceOf(ClusterException.class)
        .hasMessageContainingAll("orders", "routed id");
  }

  private static boolean isReservation(String sql) {
    return sql.contains("set next_count = ") && !sql.contains("greatest");
  }

  private static long firstIdOfANewClient(String[] urls) {
    try (Store client = ShardedStore.open(ClusterConfig.ofUrls(urls).withPoolSize(1))) {
      return client.rows().put(new Store.Tag(null, "")).id();
    }
  }
}
