package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.shardsmith.admin.Admin;
import io.shardsmith.admin.IndexBuild;
import io.shardsmith.admin.IndexBuild.Outcome;
import io.shardsmith.admin.OlderClients;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.spi.Conversions;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.admin.FoldingShop.Customer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;

/** Adds and removes indexes that ignore case, while a client that lacks them writes. */
@Execution(CONCURRENT)
class BuildFoldedIndexTest {
  private static final Path MODEL =
      Site.MODEL.getParent().resolveSibling(FoldingShop.class.getName()).resolve("model.json");

  @OnEachEngine
  void findsEveryRowInAnyCaseAtEveryStage(Databases databases) {
    Site site = Site.older(databases, 30);
    Admin admin = site.admin();
    OldShop old = databases.closeLater(ShardedOldShop.open(site.config()));
    old.rows().add(new OldShop.Customer(101, "Kim@X.org", "ΟΔΟΣ"));

    admin.buildIndexes(MODEL, OlderClients.ALLOW);
    FoldingShop.Rows rows = databases.closeLater(ShardedFoldingShop.open(site.config())).rows();
    old.rows().add(new OldShop.Customer(102, "KIM@x.org", "İ𐐀"));
    old.rows().setEmail(1, "Moved@X.org");

    assertThat(rows.byEmail("kim@x.ORG")).map(Customer::id).containsExactlyInAnyOrder(101L, 102L);
    assertThat(rows.byName("οδος")).map(Customer::id).containsExactly(101L);
    assertThat(rows.byName("i𐐨")).map(Customer::id).containsExactly(102L);
    assertThat(rows.byEmail(Site.email(1))).isEmpty();
    assertFoldsAsJavaDoes(site, old);
    assertThat(admin.resumeIndexes(OlderClients.REFUSE))
        .map(IndexBuild::outcome)
        .containsExactly(Outcome.DUPLICATES, Outcome.READY);

    rows.save(new Customer(102, null, "Lee"));
    assertThat(admin.resumeIndexes(OlderClients.REFUSE))
        .map(IndexBuild::outcome)
        .containsOnly(Outcome.READY);
    assertThat(rows.byEmail("MOVED@x.org")).map(Customer::id).containsExactly(1L);
    assertThatThrownBy(() -> rows.save(new Customer(103, "kIm@x.org", "x")))
        .isInstanceOf(DuplicateKeyException.class);
    assertThatThrownBy(() -> old.rows().setEmail(2, "kim@X.org"))
        .hasMessageContaining("lacks global index");
    assertThat(admin.verify().findings()).isEmpty();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void letsClientsWithoutItWriteOnceItIsRetired(Databases databases) {
    var config = ClusterConfig.ofUrls(databases.createUrls(1));
    FoldingShop shop = databases.closeLater(ShardedFoldingShop.open(config));
    shop.createSchema();
    Admin admin = databases.closeLater(Admin.open(config));
    List.of("by_email", "by_name").forEach(admin::retireIndex);

    OldShop old = databases.closeLater(ShardedOldShop.open(config));
    old.createSchema();
    old.rows().add(new OldShop.Customer(1, "Kim@X.org", "Kim"));

    assertThat(shop.rows().byName("KIM")).containsExactly(new Customer(1, "Kim@X.org", "Kim"));
  }

  /** Writes every character that has a case through the client that leaves folding to the node. */
  private static void assertFoldsAsJavaDoes(Site site, OldShop old) {
    List<String> names =
        IntStream.rangeClosed(1, Character.MAX_CODE_POINT)
            .filter(c -> Character.toUpperCase(c) != c || Character.toLowerCase(c) != c)
            .mapToObj(Character::toString)
            .gather(Gatherers.windowFixed(200))
            .map(some -> String.join("", some) + " '%")
            .toList();
    old.rows()
        .addCustomers(
            IntStream.range(0, names.size())
                .mapToObj(i -> new OldShop.Customer(1000 + i, null, names.get(i)))
                .toList());
    String twins = "select shardsmith_folded_name from customer where id >= 1000";
    assertThat(
            IntStream.range(0, 3)
                .boxed()
                .flatMap(i -> site.node(i).list(String.class, twins).stream()))
        .containsExactlyInAnyOrderElementsOf(names.stream().map(Conversions::fold).toList());
  }
}
