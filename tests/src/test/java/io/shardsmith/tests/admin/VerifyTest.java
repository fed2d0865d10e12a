package io.shardsmith.tests.admin;

import static io.shardsmith.admin.Finding.Kind.DIFFERENT_COPY;
import static io.shardsmith.admin.Finding.Kind.DUPLICATE_TERM;
import static io.shardsmith.admin.Finding.Kind.MISPLACED_ROW;
import static io.shardsmith.admin.Finding.Kind.MISSING_ENTRY;
import static io.shardsmith.admin.Finding.Kind.MISSING_LOCAL_INDEX;
import static io.shardsmith.admin.Finding.Kind.STALE_ENTRY;
import static io.shardsmith.admin.Finding.Kind.STUCK_COPY;
import static io.shardsmith.admin.Finding.Kind.WRONG_TOKEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Finding;
import io.shardsmith.admin.Repair;
import io.shardsmith.admin.Status;
import io.shardsmith.admin.Verification;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.admin.Shop.Customer;
import io.shardsmith.tests.admin.Shop.Order;
import io.shardsmith.tests.admin.Shop.Product;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;

/** Damages a cluster behind the library's back. */
class VerifyTest {
  private Site site;
  private Shop shop;
  private Admin admin;

  @BeforeEach
  void fill(Databases databases) {
    site = Site.current(databases);
    shop = site.shop();
    admin = site.admin();
    shop.rows().addCustomers(Site.customers(30));
    shop.rows().addOrders(List.of(new Order(1, 1, "north", 1), new Order(1, 2, "south", 2)));
    IntStream.rangeClosed(1, 4).forEach(i -> shop.rows().saveProduct(Site.product("p" + i, i)));
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void countsEveryRowOnceAcrossPagesAndWithinALargeKey() {
    shop.rows().add(new Customer(31, null, "no term"));
    shop.rows()
        .addOrders(LongStream.range(0, 2000).mapToObj(id -> new Order(2, id, "bulk", 0)).toList());
    shop.rows()
        .addOrders(
            LongStream.range(0, 3000)
                .mapToObj(id -> new Order(3 + id % 28, id, "d", (int) id))
                .toList());

    Verification result = admin.verify();

    assertThat(result.findings()).isEmpty();
    assertThat(result.rowsChecked()).isEqualTo(31 + 5002 + 2 * 4);
    assertThat(result.entriesChecked()).isEqualTo(30 + 3003);

    Status status = admin.status();
    assertThat(status.tables())
        .extracting(it -> it.name() + " " + it.size().rows())
        .containsExactlyInAnyOrder("customer 31", "orders 5002", "product 4");
    assertThat(status.nodes())
        .extracting(it -> it.size().rows())
        .containsExactlyElementsOf(
            IntStream.range(0, 3)
                .mapToObj(i ->
                    site.node(i)
                        .list(
                            Long.class,
                            "select (select count(*) from customer) + count(*) from orders")
                        .getFirst())
                .toList());
    assertThat(status.indexes())
        .extracting(Status.IndexStatus::state)
        .containsOnly(Status.IndexState.READY);
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void findsAndRepairsEachKindOfDamage(Engine engine) {
    site.onEach("alter table customer add note varchar(20)");
    int home = site.nodeOf(1);
    int away = (home + 1) % 3;
    long token = site.tokenOf(1);
    site.node(away)
        .update(
            "insert into customer values (1, ?, 'c1', ?, 'not in the model')",
            Site.email(1),
            token);
    site.node(away)
        .update(
            "insert into orders values (1, 1, 'north', 1, ?), (1, 2, 'south', 2, ?)", token, token);
    site.node(home).update("delete from orders where customer_id = 1");
    site.node(home).update("delete from customer where id = 1");
    site.node(site.nodeOf(2)).update("update customer set shardsmith_token = 7 where id = 2");
    site.onEach("delete from shardsmith_index_by_email where row_token = " + site.tokenOf(3));
    site.node(site.nodeOf(4)).update("delete from customer where id = 4");
    site.node(site.entryNodeOf(5))
        .update(
            "insert into shardsmith_index_by_email select ?, 1, stamp, 1 from shardsmith_index_by_email limit 1",
            new byte[] {-1});
    site.node(1).update("update product set price = 9, picture = null where sku = 'p1'");
    site.node(1).update("update product set sku = 'extra' where sku = 'p2'");
    site.node(2).update("delete from product where sku = 'p3'");
    site.node(2).update("drop index by_depot" + (engine == Engine.MARIADB ? " on orders" : ""));

    Verification found = admin.verify();

    // Customers 1 and 2 and the two orders are not where their entries point, and 4 is gone.
    assertThat(found.counts())
        .isEqualTo(
            Map.of(
                MISPLACED_ROW,
                3L,
                WRONG_TOKEN,
                1L,
                MISSING_ENTRY,
                1L,
                STALE_ENTRY,
                6L,
                MISSING_LOCAL_INDEX,
                1L,
                DIFFERENT_COPY,
                4L));
    assertThat(found.findings())
        .extracting(Finding::detail)
        .contains("it differs in price, picture");
    assertThat(found.findings())
        .filteredOn(it -> it.kind() == MISSING_ENTRY)
        .singleElement()
        .satisfies(it -> assertThat(it.term()).isEqualTo(Map.of("email", Site.email(3))));
    assertThat(
            found.toString()
                + found.withoutValues().findings().stream().map(Finding::term).toList())
        .doesNotContain("example.com");

    Repair repair = admin.repair();

    assertThat(repair.obstacles()).isEmpty();
    assertThat(repair.remaining().findings()).isEmpty();
    for (long id : new long[] {1, 2, 3}) {
      assertThat(shop.rows().byEmail(Site.email(id)))
          .containsExactly(new Customer(id, Site.email(id), "c" + id));
    }
    assertThat(shop.rows().at("south", 2)).containsExactly(new Order(1, 2, "south", 2));
    assertThat(site.node(home).list(String.class, "select note from customer where id = 1"))
        .containsExactly("not in the model");
    assertThat(site.count("customer")).isEqualTo(29);
    assertSameProducts();
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void leavesWhatOnlyAPersonCanDecide() {
    int away = (site.nodeOf(1) + 1) % 3;
    long token = site.tokenOf(1);
    site.node(away)
        .update("insert into customer values (1, ?, 'another', ?)", Site.email(1), token);
    site.node(away).update("insert into orders values (1, 3, 'west', 3, ?)", token);
    shop.rows().add(new Customer(40, null, "twin"));
    site.node(site.nodeOf(40)).update("update customer set email = ? where id = 40", Site.email(2));

    Repair repair = admin.repair();

    assertThat(repair.remaining().counts())
        .isEqualTo(Map.of(MISPLACED_ROW, 2L, DUPLICATE_TERM, 1L));
    assertThat(repair.obstacles())
        .isNotEmpty()
        .allMatch(it -> it.contains("a different row of customer"));
    assertThat(repair.remaining().findings().getLast().rows())
        .extracting(row -> row.key().get("id"))
        .containsExactlyInAnyOrder("2", "40");
    assertThat(site.count("customer")).isEqualTo(32);
    assertThat(site.count("orders")).isEqualTo(3);
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void replacesACopyThatTheLogCannotBringUpToDate() {
    site.node(1).update("update shardsmith_replica set applied = 2");
    site.node(1).update("delete from product where sku in ('p3', 'p4')");
    Admin fresh = site.admin();

    assertThat(fresh.status().nodes())
        .extracting(Status.NodeStatus::replicatedLag)
        .containsExactly(0L, 2L, 0L);
    assertThat(fresh.verify().counts()).isEqualTo(Map.of(STUCK_COPY, 1L));
    assertThat(fresh.repair().remaining().findings()).isEmpty();

    shop.rows().saveProduct(Site.product("p5", 5));
    assertSameProducts();
  }

  private void assertSameProducts() {
    String all = "select * from product order by sku";
    for (int node = 1; node < 3; node++) {
      assertThat(site.node(node).list(Product.class, all))
          .usingRecursiveComparison()
          .isEqualTo(site.node(0).list(Product.class, all));
    }
  }
}
