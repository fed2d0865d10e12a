package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Repair;
import io.shardsmith.admin.Verification;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.admin.Shop.Customer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;

/** Stops a writer or the check at the moment that would fool a simpler check. */
class VerifyUnderWritesTest {
  private Databases databases;
  private Site site;
  private Shop shop;
  private List<Proxy> proxies;

  @BeforeEach
  void fill(Databases databases) {
    this.databases = databases;
    site = Site.current(databases);
    shop = site.shop();
    proxies = site.proxies();
    shop.rows().addCustomers(Site.customers(60));
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void leavesTheEntryOfAWriterThatHasYetToCommit() {
    Shop slow = databases.closeLater(ShardedShop.open(Site.through(proxies)));
    Trap commit = proxies.get(site.nodeOf(1)).holdBefore(Proxy.COMMIT);
    var write =
        CompletableFuture.runAsync(
            () -> slow.rows().save(new Customer(1, "new", "c1")), Thread::startVirtualThread);
    commit.awaitSprung();

    Repair repair = site.admin().repair();
    commit.release();
    write.join();

    assertThat(repair.remaining().findings()).isEmpty();
    assertThat(shop.rows().byEmail("new")).hasSize(1);
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void isNotFooledByATermThatChangesHandsBetweenTwoReads() {
    Admin admin = databases.closeLater(Admin.open(Site.through(proxies)));

    var traps = new ArrayList<Trap>();
    // Each node's scan reads entries there once, having read its rows.
    for (int scan = 0; scan < 3; scan++) {
      traps.add(
          proxies
              .get(site.entryNodeOf(1))
              .holdBefore(
                  sql -> sql.contains("shardsmith_index_by_email") && sql.contains("where term")));
    }

    var check = CompletableFuture.supplyAsync(admin::verify, Thread::startVirtualThread);
    traps.forEach(Trap::awaitSprung);

    shop.rows().save(new Customer(1, null, "c1"));
    shop.rows().add(new Customer(61, Site.email(1), "heir"));
    traps.forEach(Trap::release);

    assertThat(check.join().findings()).isEmpty();
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void isNotFooledByAReplicatedWriteOnItsWay() {
    shop.rows().saveProduct(Site.product("p", 1));
    Admin admin = databases.closeLater(Admin.open(Site.through(proxies)));
    Shop slow = databases.closeLater(ShardedShop.open(Site.through(proxies)));
    Trap reading =
        proxies
            .get(1)
            .holdBefore(
                sql -> sql.contains("product") && sql.contains("order by") && sql.contains("256"));
    var check = CompletableFuture.supplyAsync(admin::verify, Thread::startVirtualThread);
    reading.awaitSprung();
    Trap spreading = proxies.get(1).holdBefore(sql -> sql.startsWith("update shardsmith_replica"));
    var write =
        CompletableFuture.runAsync(
            () -> slow.rows().saveProduct(Site.product("p", 2)), Thread::startVirtualThread);
    spreading.awaitSprung();

    reading.release();
    Verification result = check.join();
    spreading.release();
    write.join();

    assertThat(result.findings()).isEmpty();
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void neitherFindsNorHarmsAnythingAmongBusyWriters() throws ExecutionException {
    Admin admin = site.admin();
    Consumer<Random> contend =
        random ->
            shop.rows()
                .save(new Customer(1 + random.nextInt(10), "term" + random.nextInt(15), "w"));
    try (Writers writers =
        new Writers()
            .add(contend)
            .add(contend)
            .add(random ->
                shop.rows()
                    .saveProduct(Site.product("p" + random.nextInt(3), random.nextInt(99))))) {
      do {
        Repair repair = admin.repair();
        assertThat(repair.obstacles()).isEmpty();
        assertThat(repair.remaining().findings()).isEmpty();
      } while (writers.writes() < 100);
    }

    assertThat(site.rowsWithEntries()).isEqualTo(60);
    for (Customer customer : shop.rows().customers()) {

      assertThat(shop.rows().byEmail(customer.email())).containsExactly(customer);
    }
  }
}
