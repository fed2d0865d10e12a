package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Point;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.PerEngine;
import io.shardsmith.tests.placement.Estate.Letter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

/** Plans, which change nothing. Tenant 7 has few rows, and nearly half of the data. */
class PlanTest {
  private static final Point LARGE = Point.of(TenantKey.of("letter", 7));

  @AutoClose private static final PerEngine<Site<Estate>> SITE = new PerEngine<>(PlanTest::load);

  private static Site<Estate> load(Databases databases) {
    Site<Estate> site = Site.ofTenants(databases, 2, 2_000);
    site.client
        .tenants()
        .post(
            IntStream.range(0, 60)
                .mapToObj(id -> new Letter(7, id, "x".repeat(900), "[1]", new byte[500]))
                .toList());
    return site;
  }

  @OnEachEngine
  void aRebalanceEvensBytesAndNotRows(Engine engine) {
    Site<Estate> site = SITE.on(engine);
    Plan plan = site.admin.propose(new Change.Rebalance()).plan();

    List<Plan.NodeSize> nodes = plan.nodes();
    assertThat(nodes.getFirst().after().bytes())
        .isCloseTo(nodes.getLast().after().bytes(), withinPercentage(2));
    assertThat(nodes.getFirst().before().rows())
        .isEqualTo(site.counts("tenant").getFirst() + site.counts("letter").getFirst());
    assertThat(plan.moves()).map(Plan.Move::from).containsExactly(nodeOfLarge(site, true));
    assertThat(plan.moved().rows()).isBetween(700L, 1_000L);
  }

  @OnEachEngine
  void aPinCountsTheKeysRowsInEveryTable(Engine engine) {
    Site<Estate> site = SITE.on(engine);
    Plan plan = site.admin.propose(new Change.Pin(LARGE, nodeOfLarge(site, false), false)).plan();

    assertThat(plan.moved().rows()).isEqualTo(61);
    assertThat(plan.moved().bytes()).isCloseTo(60 * 1_450, withinPercentage(3));
  }

  @OnEachEngine(Engine.H2)
  void mistakesAreNamed(Engine engine) {
    Map<Change, String> mistakes =
        Map.of(
            new Change.RemoveNode("node-9"), "no such node; it has node-1, node-2",
            new Change.Rebalance(null, Map.of("1", 0.0, "2", 0.0)), "no node with a weight above 0",
            new Change.Rebalance(null, Map.of("1", Double.NaN)), "a weight is 0, or from",
            new Change.Rebalance(null, Map.of("1", 2.0, "node-1", 3.0)), "two weights",
            new Change.AddNode("jdbc:mariadb://127.0.0.1/x"), "the same kind of database",
            new Change.Pin(Point.of(TenantKey.of("tenant", "x")), "1", false), "a whole number",
            new Change.Split(Point.ofToken("tenants", 0), null), "no such sharded table",
            new Change.Merge(Point.ofToken(null, Long.MIN_VALUE)), "the first range");

    mistakes.forEach((change, message) ->
        assertThatIllegalArgumentException()
            .isThrownBy(() -> SITE.on(engine).admin.propose(change))
            .withMessageContaining(message));
  }

  private static String nodeOfLarge(Site<Estate> site, boolean holds) {
    return site.counts("letter").getFirst() > 0 == holds ? "node-1" : "node-2";
  }
}
