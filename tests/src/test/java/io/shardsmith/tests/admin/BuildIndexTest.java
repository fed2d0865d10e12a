package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.IndexBuild.Outcome;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.admin.Progress;
import io.shardsmith.admin.Status;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.Trap;
import io.shardsmith.tests.Waits;
import io.shardsmith.tests.admin.Shop.Customer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;

/** Adds the current version's indexes to a cluster that the older version is using. */
class BuildIndexTest {
  private static final String REFUSED = "this client's model lacks global index by_email";

  @OnEachEngine
  @Execution(CONCURRENT)
  void carriesARollingDeployThereAndBack(Databases databases) {
    Site site = Site.older(databases, 50);
    Admin admin = site.admin();
    OldShop old = databases.closeLater(ShardedOldShop.open(site.config()));
    assertThatThrownBy(site::shop)
        .hasMessageContaining("by_email is not built")
        .hasMessageContaining("build-index");

    assertThat(admin.buildIndexes(Site.MODEL, OlderClients.ALLOW_IF_RUNNING))
        .extracting(IndexBuild::outcome)
        .containsExactly(Outcome.OLDER_CLIENTS_RUNNING, Outcome.OLDER_CLIENTS_RUNNING);

    Shop shop = site.shop();
    shop.createSchema();
    ShardedOldShop.open(site.config()).close();
    old.rows().add(new OldShop.Customer(51, "old", "written without the index"));
    assertThat(shop.rows().byEmail("old")).extracting(Customer::id).containsExactly(51L);
    shop.useTransaction(() -> {
      shop.rows().add(new Customer(52, "new", "own write"));
      assertThat(shop.rows().byEmail("new")).hasSize(1);
    });
    assertThat(admin.verify().skipped()).containsExactlyInAnyOrder("by_email", "by_depot");
    site.node(site.nodeOf(1))
        .update(
            "insert into orders (customer_id, id, slot, shardsmith_token) values (1, 1, 1, ?)",
            site.tokenOf(1));
    assertThat(shop.rows().at("it's", 1)).as("the default of a converted column").hasSize(1);
    old.close();

    assertThat(admin.resumeIndexes(OlderClients.ALLOW_IF_RUNNING))
        .extracting(IndexBuild::outcome)
        .containsOnly(Outcome.READY);

    assertThat(site.count("shardsmith_index_by_email")).isEqualTo(52);
    assertThatThrownBy(() -> ShardedOldShop.open(site.config()))
        .hasMessageContaining("the model lacks it");
    assertThatThrownBy(() -> shop.rows().add(new Customer(53, "old", "twin")))
        .isInstanceOf(DuplicateKeyException.class);
    shop.rows().save(new Customer(1, Site.email(1), "same term"));
    assertThat(shop.rows().rename(2, "no term at all")).isOne();
    // Only a client that reads the entries misses a row whose entry is gone.
    site.onEach("delete from shardsmith_index_by_email where row_token = " + site.tokenOf(3));
    Waits.until(
        "the row is not found",
        Duration.ofSeconds(30),
        () -> shop.rows().byEmail(Site.email(3)).isEmpty());
    // The client has heard that the index is ready, so that news cannot roll this back.
    shop.useTransaction(() -> {
      shop.rows().byEmail(Site.email(4));
      assertThatThrownBy(
              () -> shop.useSavepoint(() -> shop.rows().save(new Customer(4, "old", "twin"))))
          .isInstanceOf(DuplicateKeyException.class);
      shop.rows().save(new Customer(4, "after a savepoint", "c4"));
    });

    admin.dropIndex("BY_EMAIL ");

    assertThat(shop.rows().byEmail(Site.email(3))).hasSize(1);
    shop.rows().add(new Customer(54, "after", "the drop"));
    assertThat(shop.rows().byEmail("after")).hasSize(1);
    site.node(site.nodeOf(5)).update("update customer set email = 'unguarded' where id = 5");
    assertThat(admin.status().indexes())
        .extracting(Status.IndexStatus::name)
        .containsExactly("by_depot");
    assertThat(site.count("shardsmith_range where group_name = 'shardsmith_index_by_email'"))
        .isZero();
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void refusesAPausedOlderWriterAndWaitsForAnOpenOne(Databases databases) {
    Site site = Site.older(databases, 20);
    site.admin().buildIndexes(Site.MODEL, OlderClients.ALLOW);
    List<Proxy> proxies = site.proxies();
    OldShop old = databases.closeLater(ShardedOldShop.open(Site.through(proxies)));
    Trap sending = proxies.get(site.nodeOf(1)).holdBefore(sql -> sql.startsWith("update customer"));
    var paused =
        CompletableFuture.runAsync(
            () -> old.rows().setEmail(1, "paused"), Thread::startVirtualThread);
    sending.awaitSprung();
    Trap commit = proxies.get(site.nodeOf(2)).holdBefore(Proxy.COMMIT);
    var open =
        CompletableFuture.runAsync(
            () -> old.useTransaction(() -> old.rows().setEmail(2, "open")),
            Thread::startVirtualThread);
    commit.awaitSprung();
    Progress commitsOnceWaitedFor =
        (task, _, _) -> {
          if (task.startsWith("waiting for a transaction")) {
            commit.release();
          }
        };

    try (Admin admin = Admin.open(site.config(), commitsOnceWaitedFor)) {
      assertThat(admin.resumeIndexes(OlderClients.REFUSE))
          .extracting(IndexBuild::outcome)
          .containsOnly(Outcome.READY);
      commit.release();
      sending.release();
      open.join();

      assertThatThrownBy(paused::join).hasMessageContaining(REFUSED);
      assertThatThrownBy(() -> old.rows().add(new OldShop.Customer(21, "late", "x")))
          .hasMessageContaining(REFUSED);
      assertThat(site.shop().rows().byEmail("open")).hasSize(1);
      assertThat(admin.verify().findings()).isEmpty();
    }
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void keepsAnEntryThatAPausedCleanerHadGivenUp(Databases databases) {
    Site site = Site.older(databases, 5);
    Admin admin = site.admin();
    admin.buildIndexes(Site.MODEL, OlderClients.ALLOW);
    List<Proxy> proxies = site.proxies();
    Shop shop = databases.closeLater(ShardedShop.open(Site.through(proxies)));
    var customer = new Customer(6, "back again", "x");
    shop.rows().add(customer);
    Proxy entries = proxies.get(site.entryNodeOf(6));
    Trap cleaning =
        entries.holdBefore(sql -> sql.startsWith("delete from") && sql.contains("by_email"));
    shop.rows().remove(customer);
    cleaning.awaitSprung();
    try (OldShop old = ShardedOldShop.open(site.config())) {
      old.rows().add(new OldShop.Customer(6, "back again", "x"));
    }

    admin.resumeIndexes(OlderClients.REFUSE);

    cleaning.release();
    // The cleaner has finished once it has come back for another entry.
    shop.rows().add(new Customer(7, "later", "x"));
    shop.rows().remove(new Customer(7, "later", "x"));
    Waits.until(
        "stale entries are removed",
        Duration.ofSeconds(30),
        () -> site.count("shardsmith_index_by_email") <= 6);

    assertThat(admin.verify().findings()).isEmpty();
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void listsDuplicatesAndGoesOnAfterACrash(Databases databases) {
    Site site = Site.older(databases, 6000);

    site.node(site.nodeOf(2)).update("update customer set email = ? where id = 2", Site.email(1));
    var pages = new AtomicInteger();
    Progress crashes =
        (task, done, _) -> {
          if (task.equals("filling by_email") && done > 3600 && pages.getAndIncrement() == 0) {
            throw new IllegalStateException("crash");
          }
        };
    try (Admin admin = Admin.open(site.config(), crashes)) {
      assertThatThrownBy(() -> admin.buildIndexes(Site.MODEL, OlderClients.REFUSE))
          .hasMessage("crash");
    }
    Admin admin = site.admin();
    assertThat(admin.indexStatus("by_email").rowsFilled()).isPositive();

    IndexBuild blocked = admin.resumeIndexes(OlderClients.REFUSE).getLast();

    assertThat(blocked.outcome()).isEqualTo(Outcome.DUPLICATES);
    assertThat(blocked.rowsRead()).isLessThan(6000);
    assertThat(blocked.duplicates())
        .singleElement()
        .satisfies(duplicate ->
            assertThat(duplicate.rows())
                .extracting(row -> row.key().get("id"))
                .containsExactlyInAnyOrder("1", "2"));

    assertThat(admin.indexStatus("by_email").state()).isEqualTo(Status.IndexState.BUILDING);
    Shop shop = site.shop();
    assertThat(shop.rows().byEmail(Site.email(1))).hasSize(2);

    shop.rows().save(new Customer(1, "mended", "c1"));

    assertThat(admin.resumeIndexes(OlderClients.REFUSE).getLast().outcome())
        .isEqualTo(Outcome.READY);
    assertThat(site.rowsWithEntries()).isEqualTo(6000);
  }

  @OnEachEngine
  @Execution(CONCURRENT)
  void isCompleteUnderWritesFromBothVersions(Databases databases) throws ExecutionException {
    Site site = Site.older(databases, 3000);
    OldShop old = databases.closeLater(ShardedOldShop.open(site.config()));
    Admin admin = site.admin();
    var fresh = new AtomicLong(3000);
    try (Writers writers = new Writers()) {
      writers.add(
          random -> old.rows().setEmail(1 + random.nextInt(3000), "old" + fresh.incrementAndGet()));
      writers.add(_ ->
          old.rows()
              .add(
                  new OldShop.Customer(
                      fresh.incrementAndGet(), "old" + fresh.incrementAndGet(), "x")));
      admin.buildIndexes(Site.MODEL, OlderClients.ALLOW);
      Shop shop = site.shop();
      writers.add(random ->
          shop.rows()
              .save(new Customer(1 + random.nextInt(3000), "new" + fresh.incrementAndGet(), "x")));
      writers.add(random -> shop.rows().remove(new Customer(1 + random.nextInt(3000), null, "x")));

      assertThat(admin.resumeIndexes(OlderClients.REFUSE))
          .extracting(IndexBuild::outcome)
          .containsOnly(Outcome.READY);
      assertThat(writers.writes()).isPositive();
    }

    assertThat(site.count("customer")).isPositive().isEqualTo(site.rowsWithEntries());
  }

  @Test
  @Execution(CONCURRENT)
  void keepsItsGuardWhenAnH2FileIsOpenedAgain(@TempDir Path folder) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("node");
    ClusterConfig config = ClusterConfig.ofUrls(url);
    try (OldShop old = ShardedOldShop.open(config)) {
      old.createSchema();
      old.rows().add(new OldShop.Customer(1, "first", "x"));
    }
    try (Admin admin = Admin.open(config)) {
      admin.buildIndexes(Site.MODEL, OlderClients.ALLOW_IF_RUNNING);
    }

    try (Shop shop = ShardedShop.open(config);
        Connection connection = DriverManager.getConnection(url);
        Statement byHand = connection.createStatement()) {
      shop.rows().add(new Customer(2, "second", "x"));
      assertThat(shop.rows().byEmail("first")).hasSize(1);
      assertThatThrownBy(() -> byHand.execute("update customer set email = 'third' where id = 1"))
          .hasMessageContaining("SHARDSMITH_GUARD_BY_EMAIL");
    }
  }
}
