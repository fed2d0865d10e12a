package io.shardsmith.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.micronaut.context.ApplicationContext;
import io.shardsmith.sample.shop.Credits;
import io.shardsmith.sample.shop.Orders;
import io.shardsmith.sample.shop.Orders.Purchase;
import io.shardsmith.sample.shop.Orders.Sales;
import io.shardsmith.sample.shop.Shop;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.OnEachEngine;
import java.math.BigDecimal;
import java.util.Map;

class TourTest {
  @OnEachEngine
  void aSecondRunAddsItsOrdersToTheFirst(Databases databases) {
    Map<String, Object> settings = Map.of("shop.urls", String.join(",", databases.createUrls(4)));
    try (ApplicationContext first = ApplicationContext.run(settings)) {
      first.getBean(Tour.class).run();
    }

    try (ApplicationContext second = ApplicationContext.run(settings)) {
      second.getBean(Tour.class).run();

      Orders orders = second.getBean(Shop.class).orders();
      assertThat(orders.latestPurchases(1, 2))
          .containsExactly(new Purchase(4, "Hammer", 2), new Purchase(3, "Anvil", 1));
      Credits credits = second.getBean(Shop.class).credits();
      assertThat(credits.of(1).balance()).isEqualByComparingTo("7.50");
      assertThat(credits.of(4).balance()).isEqualByComparingTo("12.50");
      assertThat(orders.salesReport())
          .containsExactly(
              new Sales("Anvil", 2, new BigDecimal("240.00")),
              new Sales("Hammer", 10, new BigDecimal("185.00")));
    }
  }
}
