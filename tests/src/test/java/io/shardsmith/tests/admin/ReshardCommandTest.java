package io.shardsmith.tests.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.TestDatabase;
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
  void aKeyIsPinnedByTheTokenThatStatusPrints(Databases databases) {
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

    assertThat(site.command("", "pin", "--token", token, "--to", "3", "--yes").status()).isZero();
    assertThat(site.nodeOf(customer)).isEqualTo(2);
    assertThat(site.command("", "status").out()).containsPattern("customer +" + token + " +node-3");
  }
}
