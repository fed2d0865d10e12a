package io.shardsmith.tests.merging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.LimitExceededException;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Proxy;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.Trap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** What a merge keeps in memory, holds open and sends is bounded. */
class LargeResultsTest {
  private Layouts layouts;

  @BeforeEach
  void open(Engine engine) {
    layouts = Layouts.SHARED.on(engine);
  }

  /** With one connection to each node, any that is not given back fails the next call. */
  private Listings withPoolsOfOne(Databases databases) {
    return layouts
        .client(databases, c -> c.withPoolSize(1).withConnectionTimeout(Duration.ofSeconds(5)))
        .listings();
  }

  @OnEachEngine
  void aStreamThatEndsInAnyWayReleasesItsConnections(Databases databases) {
    Listings listings = withPoolsOfOne(databases);
    try (Stream<Long> rows = listings.many()) {
      assertThat(rows.limit(9)).containsExactly(1L, 1L, 1L, 1L, 1L, 1L, 1L, 1L, 2L);
    }
    try (Stream<Long> rows = listings.manyByCollation()) {
      assertThat(rows.findFirst()).contains(1L);
    }
    assertThat(listings.many().count()).isEqualTo(8L * MarketRows.SALES);

    var seen = new ArrayList<Listings.Positive>();
    assertThatThrownBy(() -> listings.failing().forEach(seen::add)).hasMessage("not positive");
    assertThat(seen).hasSize(1999);
    assertThat(listings.deep()).hasSize(20);
  }

  @OnEachEngine
  void theGatherLimitFailsWhatKeepsRowsAndNoStream(Databases databases) {
    Listings listings = layouts.client(databases, c -> c.withGatherLimit(1000)).listings();
    assertPastLimit(listings::all, "all");
    assertPastLimit(listings::manyGroups, "manyGroups");
    assertPastLimit(listings::sellerOfEachSale, "sellerOfEachSale");
    assertThat(listings.manyByCollation().count()).isEqualTo(8L * MarketRows.SALES);
  }

  private static void assertPastLimit(Runnable call, String method) {
    assertThatThrownBy(call::run)
        .isInstanceOf(LimitExceededException.class)
        .hasMessageStartingWith("Listings." + method + ": ");
  }

  @OnEachEngine
  void gathersMoreRowsThanAStatementHasParameters() {
    assertThat(layouts.sharded().listings().numberMany()).isEqualTo(32L * MarketRows.SALES);
  }

  @OnEachEngine(Engine.MARIADB)
  void rowsThatOutgrowAStatementAreAClearError() {
    assertThatThrownBy(layouts.sharded().listings()::distinctLongTexts)
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContaining("max_allowed_packet");
  }

  /** Each node has about 750 rows, so fetching up to the offset would take all 3,000. */
  @OnEachEngine
  void aDeepOffsetFetchesFewWholeRows(Databases databases) {
    Listings listings = layouts.client(databases, c -> c.withGatherLimit(1000)).listings();
    Listings oracle = layouts.oracle().repository(Listings.class);
    assertThat(listings.deep()).isEqualTo(oracle.deep());
    assertThat(listings.deepAndUneven()).isEqualTo(oracle.deepAndUneven());
  }

  @OnEachEngine(Engine.POSTGRESQL)
  void aDeepOffsetStaysRightWhenRowsAreWrittenBetweenItsStatements(Databases databases) {
    List<TestDatabase> nodes = databases.create(2);
    var direct = new TwoNodes(databases, nodes);
    direct.put(numbers(0, 1000), numbers(1000, 1100));
    List<Proxy> proxies = nodes.stream().map(databases::proxy).toList();
    Pitfalls proxied =
        databases
            .closeLater(ShardedSamples.open(ClusterConfig.ofUrls(Proxy.urls(proxies))))
            .queries();

    // After the shares are estimated, A loses so many rows that the slice moves to B.

    Trap fetch =
        proxies.getFirst().holdBefore(sql -> sql.contains("offset") && !sql.contains("row_number"));
    var slice = CompletableFuture.supplyAsync(() -> proxied.fiveFrom(900));
    fetch.awaitSprung();
    nodes.getFirst().execute("delete from sample where x < 150");
    fetch.release();
    assertThat(slice.join()).containsExactly(1050, 1051, 1052, 1053, 1054);
  }

  private static List<Market.Sample> numbers(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(x -> new Market.Sample(0, 0, null, null, x, null, null, null))
        .toList();
  }

  @OnEachEngine({Engine.POSTGRESQL, Engine.MARIADB})
  void roundTripsDoNotGrowWithRows(Databases databases) {
    List<Proxy> proxies = layouts.nodes().stream().map(databases::proxy).toList();
    Listings listings =
        Layouts.open(databases, ClusterConfig.ofUrls(Proxy.urls(proxies))).listings();

    assertThat(statements(proxies, listings::report, "from sale")).isEqualTo(4);
    assertThat(statements(proxies, listings::sellerOfEachSale, "from seller")).isBetween(3L, 5L);
    Map.Entry<Long, Long> sale = saleWithASeller();
    // One node for the sale, one for its seller, and one to join them.
    assertThat(
            statements(proxies, () -> listings.sellerOf(sale.getKey(), sale.getValue()), "from s"))
        .isEqualTo(3);
  }

  private Map.Entry<Long, Long> saleWithASeller() {
    List<Object> row =
        layouts.oracle().rows("select shopper_id, id from sale where seller_id = 2").getFirst();
    return Map.entry((Long) row.getFirst(), (Long) row.getLast());
  }

  private static long statements(List<Proxy> proxies, Runnable call, String text) {
    proxies.forEach(Proxy::startRecording);
    call.run();
    return proxies.stream()
        .flatMap(proxy -> proxy.statements().stream())
        .filter(sql -> sql.contains(text) && !sql.contains("shardsmith_"))
        .count();
  }
}
