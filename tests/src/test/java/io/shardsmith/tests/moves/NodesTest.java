package io.shardsmith.tests.moves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.move.Move;
import io.shardsmith.admin.move.Nodes;
import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.cluster.Node;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.moves.Market.Customer;
import io.shardsmith.tests.moves.Market.Order;
import io.shardsmith.tests.moves.Market.Product;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class NodesTest {
  @OnEachEngine
  void aNewNodeTakesOverFromTheCatalogWithEverythingThatItHeld(Databases databases) {
    var rig = new Rig(databases);
    Market.Shelves shelves = rig.shelves;
    rig.onEach(
        "alter table orders add column note varchar(20) default 'none'",
        "alter table orders add constraint light check (weight < 100)",
        "create index by_note on orders (note)",
        "create view noted as select customer_id, note from orders",
        "update orders set note = concat('n', customer_id)");
    List<String> tours = List.of("a", "b", "c", "d", "e", "f");
    tours.forEach(id -> rig.market.tours().start(id, new Market.Tour(1)));
    Consumer<String> completed =
        id ->
            assertThat(rig.market.tours().await(id, Duration.ofMinutes(1)))
                .isInstanceOf(SagaStatus.Completed.class);
    tours.forEach(completed);
    List<Order> orders = shelves.orders();
    List<Customer> customers = shelves.customers();
    String cursor = shelves.page(PageRequest.first(10)).next().orElseThrow();
    var nodes = new Nodes(rig.cluster);
    rig.nodes.add(databases.create());
    String url = rig.nodes.getLast().url();

    assertThatThrownBy(() -> nodes.join(url, rig.nodes.getFirst().url()))
        .hasMessageContaining("is not the database at the direct address");
    rig.killAt("copying replicated tables", () -> nodes.join(url, url));
    rig.at(
        "making it a member", () -> shelves.saveProduct(new Product("late", "After the snapshot")));
    assertThat(nodes.join(url, null)).isEqualTo(3);
    assertThat(nodes.join(url, null)).isEqualTo(3);
    assertThat(rig.count(3, "product")).isEqualTo(2);
    assertThatThrownBy(() -> nodes.retire(1)).hasMessageContaining("node-1 still owns part of");

    rig.move(
        Stream.of(Rig.GROUP, "shardsmith_index_by_email", "shardsmith_index_by_city")
            .map(group -> new Move(group, 1, 3, List.of(Rig.OF_FIRST)))
            .toArray(Move[]::new));
    for (String table :
        List.of(
            "customer",
            "orders",
            "shardsmith_saga",
            "shardsmith_indexed",
            "shardsmith_index_by_email")) {
      assertThat(rig.count(1, table)).as(table).isZero();
      assertThat(rig.count(3, table)).as(table).isPositive();
    }
    rig.at("removing it", rig.mover::abort);
    assertThatThrownBy(() -> nodes.retire(1))
        .hasMessageContaining("another command has taken over");
    rig.killAt("telling the other nodes", () -> nodes.retire(1));
    nodes.retire(1);
    assertThat(rig.cluster.nodes()).extracting(Node::number).containsExactly(2, 3);
    assertThatThrownBy(() -> nodes.join(rig.nodes.getFirst().url(), null))
        .hasMessageContaining("was node-1, which was removed");

    assertThat(shelves.orders()).usingRecursiveComparison().isEqualTo(orders);
    assertThat(shelves.page(PageRequest.at(cursor, 10)).items())
        .isEqualTo(customers.subList(10, 20));
    orders.forEach(
        it -> assertThat(shelves.order(it.id())).get().usingRecursiveComparison().isEqualTo(it));
    customers.forEach(it -> assertThat(shelves.byEmail(it.email())).contains(it));
    tours.forEach(completed);
    assertThat(rig.count(3, "noted where note = concat('n', customer_id)"))
        .isEqualTo(rig.count(3, "orders"));
    assertThatThrownBy(() -> rig.node(3).update("update orders set weight = 100"))
        .hasStackTraceContaining(databases.engine() == Engine.H2 ? "LIGHT" : "light");
    shelves.saveProduct(new Product("last", "After the catalog moved"));
    assertThat(List.of(rig.count(1, "product"), rig.count(2, "product"), rig.count(3, "product")))
        .containsExactly(2L, 3L, 3L);
    try (Market fresh = ShardedMarket.open(ClusterConfig.ofUrls(url))) {
      fresh.createSchema();
      assertThat(fresh.shelves().customers()).isEqualTo(customers);
    }
    rig.assertSettled();
  }
}
