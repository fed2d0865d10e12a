package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Admin;
import io.shardsmith.runtime.CallReport;
import io.shardsmith.runtime.ClusterConfig;
import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.Page;
import io.shardsmith.runtime.PageRequest;
import io.shardsmith.runtime.RouteKind;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.Oracle;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.TestDatabase;
import io.shardsmith.tests.placement.Atlas.Band;
import io.shardsmith.tests.placement.Atlas.Event;
import io.shardsmith.tests.placement.Atlas.Others;
import io.shardsmith.tests.placement.Atlas.Plot;
import io.shardsmith.tests.placement.Atlas.Zone;
import io.shardsmith.tests.placement.Atlas.Zones;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

class RangeRouteTest {
  private static final List<Long> EDGES =
      List.of(Long.MIN_VALUE, -1L, 9L, 10L, 11L, 19L, 20L, 21L, 29L, 30L, 31L, Long.MAX_VALUE);
  private static final Instant NEW_YEAR = Instant.parse("2030-01-01T00:00:00Z");

  @AutoClose private static final PerEngine<Site> SITE = new PerEngine<>(Site::load);

  /** Four nodes, and one plain database with the same rows. */
  private record Site(
      Atlas atlas, Oracle oracle, ClusterConfig config, AtomicReference<CallReport> last) {
    static Site load(Databases databases) {
      ClusterConfig config = ClusterConfig.ofUrls(databases.createUrls(4));
      var last = new AtomicReference<CallReport>();
      TestDatabase whole = databases.create();
      filled(databases, ClusterConfig.ofUrls(whole.url()));
      Atlas atlas = filled(databases, config.withListener(last::set));
      return new Site(atlas, databases.oracle(whole), config, last);
    }

    private static Atlas filled(Databases databases, ClusterConfig config) {
      Atlas atlas = databases.closeLater(ShardedAtlas.open(config.withPoolSize(2)));
      atlas.createSchema();
      atlas.zones().add(EDGES.stream().map(k -> new Zone(k, "z" + k, (int) (k % 7))).toList());
      EDGES.forEach(k -> atlas.zones().add(new Plot(k, null, (int) (k % 5))));
      atlas.others().addBands(decimals("-0.01 0 0.01 9.98 9.99 10").map(Band::new).toList());
      atlas.others().addEvents(aroundNewYear(-1000, 0, 1000).map(Event::new).toList());
      return atlas;
    }

    <T> void same(Function<Zones, T> query) {
      assertThat(query.apply(atlas.zones())).isEqualTo(query.apply(oracle.repository(Zones.class)));
    }

    /** How many nodes the last call visited. */
    int visited() {
      return last.get().nodes().size();
    }
  }

  @OnEachEngine
  void everyBoundaryGivesTheRowsInRangeFromTheNodesThatOverlap(Engine engine) {
    Site site = SITE.on(engine);
    for (long low : EDGES) {
      for (long high : EDGES) {
        site.same(zones -> zones.between(low, high));
        assertThat(site.last().get().route()).isEqualTo(RouteKind.RANGE);
        assertThat(site.visited()).isEqualTo(low > high ? 0 : nodeOf(high) - nodeOf(low) + 1);
        site.same(zones -> zones.inside(low, high));
      }
      site.same(zones -> zones.outside(low, 30));
      site.same(zones -> zones.total(low, 20));
    }
    site.same(zones -> zones.between(25, 50));
    site.same(Zones::twenty);
    site.same(Zones::notBetween);
  }

  @OnEachEngine
  void boundsNeedNotBeKeys(Engine engine) {
    Site site = SITE.on(engine);
    decimals("9.5 19 19.001 -1e30 1e30").forEach(low -> site.same(zones -> zones.from(low)));
    site.same(zones -> zones.from(null));

    Others others = site.atlas().others();
    Others expected = site.oracle().repository(Others.class);
    List<BigDecimal> prices = decimals("-0.011 -0.001 0 9.985 9.99 1e9").toList();
    for (BigDecimal low : prices) {
      prices.forEach(
          high -> assertThat(others.bands(low, high)).isEqualTo(expected.bands(low, high)));
    }

    assertThat(others.before(NEW_YEAR.plusNanos(999))).containsExactly(NEW_YEAR.minusNanos(1000));
    assertThat(site.visited()).isOne();
    assertThat(others.before(NEW_YEAR.plusNanos(1000))).hasSize(2).endsWith(NEW_YEAR);
  }

  @OnEachEngine
  void writesAndPagesFollowTheRange(Engine engine) {
    Site site = SITE.on(engine);
    site.same(zones -> zones.grow(19, 29));
    assertThat(site.visited()).isEqualTo(2);
    site.same(zones -> zones.inside(0, 40));

    Page<Zone> first = site.atlas().zones().page(19, PageRequest.first(4));
    Page<Zone> second =
        site.atlas().zones().page(19, PageRequest.at(first.next().orElseThrow(), 4));
    assertThat(Stream.of(first, second).flatMap(page -> page.items().stream()).map(Zone::k))
        .containsExactlyElementsOf(EDGES.subList(5, 12));

    // Both keys are on one node today, and may not be tomorrow.
    assertThatThrownBy(() -> site.atlas().useTransaction(() -> site.atlas().zones().grow(10, 11)))
        .isInstanceOf(CrossShardException.class);
  }

  @OnEachEngine
  void indexesIdsAndVerifyUseTheRangedToken(Engine engine) {
    Site site = SITE.on(engine);
    Zones zones = site.atlas().zones();
    Plot plot = zones.add(new Plot(Long.MAX_VALUE, null, 0));

    assertThat(zones.plot(plot.id())).contains(plot);
    assertThat(EDGES).allSatisfy(k -> assertThat(zones.byCode("z" + k)).map(Zone::k).contains(k));
    try (Admin admin = Admin.open(site.config())) {
      assertThat(admin.verify().findings()).isEmpty();
    }
  }

  @OnEachEngine(Engine.H2)
  void aChangedPlacementIsRefused(Engine engine) {
    assertThatThrownBy(() -> ShardedHashed.open(SITE.on(engine).config()))
        .isInstanceOf(ClusterException.class)
        .hasMessageContaining("table band is sharded by (price decimal) in group band by range");
  }

  private static int nodeOf(long key) {
    return Math.clamp(key / 10, 0, 3);
  }

  private static Stream<BigDecimal> decimals(String texts) {
    return Stream.of(texts.split(" ")).map(BigDecimal::new);
  }

  private static Stream<Instant> aroundNewYear(long... nanos) {
    return LongStream.of(nanos).mapToObj(NEW_YEAR::plusNanos);
  }
}
