package io.shardsmith.tests.merging;

import static java.util.stream.LongStream.rangeClosed;

import io.shardsmith.tests.merging.Market.Product;
import io.shardsmith.tests.merging.Market.Sale;
import io.shardsmith.tests.merging.Market.Seller;
import io.shardsmith.tests.merging.Market.Shopper;
import io.shardsmith.tests.merging.Market.Status;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The same rows on every run, with nulls, ties and text that collations disagree on. */
final class MarketRows {
  static final int SHOPPERS = 60;
  static final int SALES = 3000;

  private static final List<String> NAMES =
      List.of("Ant", "bee", "Cat", "dog", "Émile", "zebra", "Zulu", "o'Hara", "a\\b", "日本", "ﬁx");
  private static final List<@Nullable String> COUNTRIES =
      Arrays.asList("Chile", "de", "Éire", "Zambia", null);
  private static final List<String> NICKS = List.of("kim", "KIM", "Kim", "al", "AL", "Bo", "zed");
  private static final List<@Nullable String> SHIRTS =
      Arrays.asList("small", "medium", "large", null);

  private final Random random = new Random(4);

  private MarketRows() {}

  static void loadInto(Market market) {
    var rows = new MarketRows();
    market.loading().products(rangeClosed(1, 8).mapToObj(rows::product).toList());
    market.loading().sellers(rangeClosed(1, 25).mapToObj(rows::seller).toList());
    market.loading().shoppers(rangeClosed(1, SHOPPERS).mapToObj(rows::shopper).toList());
    market.loading().sales(rangeClosed(1, SALES).mapToObj(rows::sale).toList());
  }

  private Product product(long id) {
    return new Product(id, any(NAMES), BigDecimal.valueOf(random.nextInt(5000), 2));
  }

  private Seller seller(long id) {
    // Above the surrogates in UTF-16, and below them by code point.
    String code = (id % 3 == 0 ? "ﬁ" : id % 3 == 1 ? "😀" : "s") + id;
    return new Seller((int) id, code, any(NAMES), any(COUNTRIES.subList(0, 3)));
  }

  private Shopper shopper(long id) {
    return new Shopper(id, any(NAMES), any(COUNTRIES), any(NICKS), any(SHIRTS));
  }

  private Sale sale(long id) {
    var tag = new byte[1 + random.nextInt(3)];
    random.nextBytes(tag);
    return new Sale(
        1 + random.nextInt(SHOPPERS - 5),
        id,
        any(List.of(Status.values())),
        random.nextInt(8) == 0 ? null : random.nextInt(9) - 1,
        BigDecimal.valueOf(random.nextInt(2000) * 5L, 2),
        random.nextInt(3) == 0 ? null : BigDecimal.valueOf(random.nextInt(40), 5),
        // Eighths add up exactly, in any order.
        (random.nextInt(200) - 100) / 8.0,
        random.nextInt(64) / 8f,
        new UUID(random.nextLong(), random.nextLong()),
        tag,
        Instant.parse("2026-03-29T00:30:00Z").plusNanos(random.nextInt(900) * 7_000_001_000L),
        LocalDate.of(2026, 1, 1).plusDays(random.nextInt(500)),
        LocalTime.of(random.nextInt(24), 30),
        random.nextBoolean(),
        1 + random.nextInt(7),
        random.nextInt(6) == 0 ? null : any(List.of(1L, 2L, 3L, 5L, 8L, 13L, 21L, 34L, 1L << 40)),
        "s" + random.nextInt(30));
  }

  private <T extends @Nullable Object> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
