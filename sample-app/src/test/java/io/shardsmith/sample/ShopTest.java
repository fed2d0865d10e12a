package io.shardsmith.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.sample.RunningShop.Answer;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

class ShopTest {
  private static final String ANVIL = "{\"productId\": 1, \"quantity\": 1}";

  @OnEachEngine
  void aCustomerShopsAndFindsItAllAfterARestart(Databases databases) throws Exception {
    Map<String, Object> properties = RunningShop.on(databases);
    try (var shop = new RunningShop(properties)) {
      String id = signUp(shop);
      orderMoreThanTheCreditAllows(shop, id);
      give(shop, id);
    }

    try (var shop = new RunningShop(properties)) {
      Answer found = shop.get("/api/customers?email=ZOE@example.com");
      assertThat(found.calls()).startsWith("index Customers.byEmail");
      assertThat(found.json().at("/credit").decimalValue()).isEqualByComparingTo("7.50");
      assertThat(found.at("/purchases/0/orderId")).isEqualTo("4");
      assertThat(shop.get("/api/customers/400").json().at("/credit").decimalValue())
          .isEqualByComparingTo("512.50");

      Answer leaders = shop.get("/api/leaderboard");
      assertThat(leaders.calls()).containsExactly("scatter Orders.topSpenders");
      assertThat(leaders.json().valueStream().map(it -> it.get("name").asString()))
          .containsExactly("Zoë O'Neil", "Dara", "Emil", "Ada", "Bo");
      assertThat(shop.get("/health").at("/status")).isEqualTo("UP");
    }
  }

  private static String signUp(RunningShop shop) {
    String zoe = "{\"name\": \" Zoë O'Neil \", \"email\": \"%s\"}";
    Answer created = shop.send("POST", "/api/customers", zoe.formatted("zoe@example.com "));
    assertThat(created.status()).isEqualTo(201);
    Answer again = shop.send("POST", "/api/customers", zoe.formatted("Zoe@Example.com"));
    assertThat(again.status()).isEqualTo(409);
    assertThat(again.at("/reason")).isEqualTo("That email has an account already.");
    return created.at("/customer/id");
  }

  /** Six at once, of which the credit pays for four. */
  private static void orderMoreThanTheCreditAllows(RunningShop shop, String id) throws Exception {
    Callable<Answer> order = () -> shop.send("POST", "/api/customers/" + id + "/orders", ANVIL);
    List<Answer> answers;
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      answers =
          threads.invokeAll(Collections.nCopies(6, order)).stream().map(Future::resultNow).toList();
    }
    assertThat(answers).map(Answer::status).containsExactlyInAnyOrder(201, 201, 201, 201, 409, 409);
    assertThat(answers)
        .filteredOn(answer -> answer.status() == 201)
        .allSatisfy(answer ->
            assertThat(answer.calls()).containsOnlyOnce("any Products.get", "key Orders.add"));
  }

  private static void give(RunningShop shop, String id) {
    String gift = "{\"from\": " + id + ", \"toEmail\": \"jun400@example.com\", \"amount\": %s}";
    for (int sent = 0; sent < 2; sent++) {
      assertThat(shop.send("PUT", "/api/gifts/one", gift.formatted("12.5")).status())
          .isEqualTo(200);
    }
    Answer tooMuch = shop.send("PUT", "/api/gifts/two", gift.formatted("7.51"));
    assertThat(tooMuch.status()).isEqualTo(409);
    assertThat(tooMuch.at("/reason")).isEqualTo("There is not enough credit for that.");
  }
}
