package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import io.shardsmith.admin.Admin;
import io.shardsmith.admin.Change;
import io.shardsmith.admin.Point;
import io.shardsmith.admin.Throttle;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ReshardCommandTest {
  @OnEachEngine(Engine.POSTGRESQL)
  void aNodeIsAddedOnlyOnceItsPlanIsAgreedTo(Databases databases) {
    Site site = Site.current(databases);
    Shop shop = site.shop();
    shop.rows().addCustomers(Site.customers(300));
    shop.rows().saveProduct(Site.product("a", 1));
    TestDatabase blank = databases.create();
    Oracle added = databases.oracle(blank);

    Command declined = site.command("n\n", "add-node", blank.url());
    assertThat(declined.status()).isOne();
    assertThat(declined.out())
        .contains(" as node-4: create the schema")
        .containsPattern("customer +node-1 +node-4 +1 +\\d+ +[\\d.]+ KB")
        .containsPattern("Rows to move: \\d+ \\(\\d\\d\\.\\d%\\), with [\\d.]+ KB of data");
    assertThat(added.rows("select 1 from pg_tables where schemaname = 'public'")).isEmpty();

    Command agreed = site.command("y\n", "add-node", blank.url(), "--json", "--rows-per-second=1M");
    assertThat(agreed.status()).as(agreed.err()).isZero();
    assertThat(agreed.json().get("applied").getAsBoolean()).isTrue();
    assertThat(added.rows("select 1 from product")).hasSize(1);
    assertThat(added.rows("select 1 from customer")).hasSizeBetween(50, 100);
    assertThat(shop.rows().customers()).isEqualTo(Site.customers(300));
    assertThat(site.admin().verify().findings()).isEmpty();
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void aPinByTokenIsPlannedResumedAndListed(Databases databases) {
    Site site = Site.current(databases);
    site.shop().rows().addCustomers(Site.customers(20));
    long customer = 1;
    while (site.tokenOf(customer) >= 0 || site.nodeOf(customer) == 2) {
      customer++;
    }
    String token = Long.toString(site.tokenOf(customer));

    Command dry =
        site.command("", "pin", "--token", token, "--to", "node-3", "--dry-run", "--json");
    JsonObject move =
        dry.json().getAsJsonObject("plan").getAsJsonArray("moves").get(0).getAsJsonObject();
    assertThat(move.getAsJsonObject("size").get("rows").getAsLong()).isOne();
    assertThat(site.nodeOf(customer)).isNotEqualTo(2);

    var pin = new Change.Pin(Point.ofToken(null, site.tokenOf(customer)), "3", false);
    try (Admin doomed = Admin.open(site.config(), ReshardCommandTest::stopBeforeTheFlip)) {
      assertThatThrownBy(() -> doomed.apply(pin, Throttle.NONE)).hasMessage("stopped");
    }
    assertThat(site.command("", "pin", "--resume").out()).isEqualTo("The moves are finished.\n");
    assertThat(site.nodeOf(customer)).isEqualTo(2);
    assertThat(site.command("", "status").out()).containsPattern("customer +" + token + " +node-3");
  }

  private static void stopBeforeTheFlip(String task, long done, long total) {
    if (task.contains("checking the copy")) {
      throw new CancellationException("stopped");
    }
  }
}
