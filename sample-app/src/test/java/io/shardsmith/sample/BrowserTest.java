package io.shardsmith.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.sample.demo.Traffic;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Uses the page as a person does, on the sample's own embedded nodes. */
@EnabledIfSystemProperty(named = "browser", matches = "true")
class BrowserTest {
  private static final String NAME = "<b>Kim</b> & Co";

  // In this order, so that the page stops asking before the shop closes.
  @AutoClose private final Databases resources = new Databases(Engine.H2);
  private final RunningShop shop = resources.closeLater(new RunningShop(Map.of()));
  private final Browser browser = resources.closeLater(new Browser());

  @Test
  void aVisitorShopsWhileTheClusterGrows() throws IOException {
    browser.resize(1280, 800);
    browser.open(shop.uri() + "/");
    browser.awaitText("#leaderboard", "Dara");
    browser.awaitText("#summary", "4 nodes");

    signUpAndOrder();
    addANodeUnderTraffic();
    giveAndFind();
    isolateTheCelebrity();

    browser.screenshot(Path.of("target", "desktop.png"));
    assertThat(browser.scrollsSideways()).isFalse();
    browser.resize(360, 2500);
    browser.screenshot(Path.of("target", "phone.png"));
    assertThat(browser.scrollsSideways()).isFalse();

    browser.click("#traffic");
    browser.awaitText("#traffic", "Start traffic");
    assertThat(shop.bean(Traffic.class).state().failures()).isZero();
    try (Admin admin = Admin.open(shop.bean(ClusterConfig.class))) {
      assertThat(admin.verify().findings()).isEmpty();
    }
    assertThat(browser.problems(shop.uri() + "/")).isEmpty();

    refuseAGift();
  }

  private void signUpAndOrder() {
    browser.type("#sign-up [name=name]", NAME);
    browser.type("#sign-up [name=email]", "kim@example.com");
    browser.click("#sign-up button");
    browser.awaitText("#name", NAME);

    order("Anvil");
    browser.awaitText("#credit", "$380.00");
    order("Anvil");
    browser.awaitText("#credit", "$260.00");
    order("Anvil");
    browser.awaitText("#credit", "$140.00");
    assertThat(browser.text("#purchases")).contains("1 × Anvil", "no. 3");
    browser.awaitText("#leaderboard", NAME);
    assertThat(browser.text("#calls")).containsPattern("Orders.add key node-\\d");
    assertThat(browser.texts("#nodes .visited .name"))
        .isNotEmpty()
        .allSatisfy(node -> assertThat(browser.text("#calls")).contains(node))
        .hasSizeLessThan(4);
  }

  private void addANodeUnderTraffic() {
    browser.click("#traffic");
    browser.await("traffic", () -> number("#node-1 .rate") > 0);
    browser.click("#add-node");
    browser.awaitText("#change", "a node");
    order("Hammer");
    browser.awaitText("#credit", "$121.50");
    awaitChange("Added a node");

    browser.await("calls on the new node", () -> number("#node-5 .rate") > 0);
    assertThat(number("#node-5 .rows")).isPositive();
    browser.click("#refresh");
    browser.awaitText("#calls", "scatter node-1, node-2, node-3, node-4, node-5");
    assertThat(browser.texts("#nodes .visited")).hasSize(5);
  }

  private void giveAndFind() {
    browser.click("#gift button");
    browser.awaitText("#credit", "$96.50");

    browser.type("#find [name=email]", "Chen@example.com");
    browser.click("#find button");
    browser.awaitText("#name", "Chen");
    assertThat(browser.text("#calls")).contains("Customers.byEmail index");
  }

  private void isolateTheCelebrity() {
    browser.click("#celebrity");
    browser.click("#isolate");
    browser.awaitText("#change", "Chen");
    awaitChange("Chen now has node-6 alone");

    browser.awaitText("#node-6 .note", "hot key");
    assertThat(browser.text("#node-6 .share")).isEqualTo("0% of keys");
    order("Tongs");
    assertThat(browser.text("#calls")).contains("Orders.add key node-6");
  }

  /** This also shows that a failed request would have been noticed. */
  private void refuseAGift() {
    browser.type("#gift [name=amount]", "9000");
    browser.click("#gift button");
    browser.awaitText("#notice", "not enough credit");
    assertThat(browser.problems(shop.uri() + "/")).hasSize(2).allMatch(it -> it.contains("409"));
  }

  private void order(String product) {
    browser.click("[aria-label='Order " + product + "']:not([aria-busy])");
    browser.awaitText("#notice", "Ordered: " + product);
  }

  private void awaitChange(String outcome) {
    browser.await("the change to end", () -> browser.texts("#change.running").isEmpty());
    assertThat(browser.text("#change")).contains(outcome);
  }

  private long number(String selector) {
    return Long.parseLong(browser.text(selector).replace(",", ""));
  }
}
