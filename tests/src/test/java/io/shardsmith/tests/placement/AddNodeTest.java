package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.PlacementStatus.Share;
import io.shardsmith.admin.Plan;
import io.shardsmith.admin.Planner;
import io.shardsmith.admin.Proposal;
import io.shardsmith.admin.Throttle;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class AddNodeTest {
  private static final int ROWS = Integer.getInteger("reshard.rows", 5_000);

  /** On PostgreSQL alone, unless the number of rows is given. */
  @OnEachEngine
  @Timeout(600)
  void fromFourNodesToFiveAFifthMovesAndAllAreEven(Databases databases) {
    assumeTrue(
        databases.engine() == Engine.POSTGRESQL || System.getProperty("reshard.rows") != null);
    Site<Estate> site = Site.ofTenants(databases, 4, ROWS);
    List<Long> before = site.counts("tenant");
    List<?> bookkeeping = site.bookkeeping();
    var change = new Change.AddNode(site.blank());

    Proposal proposal = site.admin.propose(change);
    assertThat(site.bookkeeping()).as("after a dry run").isEqualTo(bookkeeping);
    proposal.apply(Throttle.NONE);

    Plan plan = proposal.plan();
    List<Long> after = site.counts("tenant");
    double moved = 100.0 * (double) after.getLast() / ROWS;
    System.out.printf(
        Locale.ROOT, "%s: %s became %s; %.2f%% moved%n", databases.engine(), before, after, moved);
    assertThat(plan.moves()).map(Plan.Move::to).containsOnly("node-5");
    assertThat(moved).isCloseTo(20, within(1.0));
    assertThat(after).allSatisfy(rows -> assertThat(rows).isCloseTo(ROWS / 5, withinPercentage(2)));
    assertThat(plan.moved().rows())
        .isCloseTo(after.getLast(), withinPercentage(plan.moved().estimated() ? 2 : 0));
    assertThat(site.client.tenants().get(7)).isPresent();
    assertThat(site.admin.status().placement().shares())
        .hasSize(5)
        .allSatisfy(share -> assertThat(share.skew()).isCloseTo(1, within(0.02)));

    assertThat(site.admin.apply(change, Throttle.NONE).isEmpty()).as("a second time").isTrue();
    assertThatThrownBy(() -> proposal.apply(Throttle.NONE)).hasMessageContaining("plan again");
  }

  @OnEachEngine(Engine.H2)
  void thePlannerAndWeightsOutlastTheCatalog(Databases databases) {
    Site<Estate> site = Site.ofTenants(databases, 3, 400);
    var planner = Planner.parse("fixed-shards:12");
    site.admin.apply(new Change.Rebalance(planner, Map.of("3", 2.0)), Throttle.NONE);

    site.admin.removeNode("node-1");

    assertThat(site.admin.status().placement().planner()).isEqualTo("fixed-shards:12");
    assertThat(site.admin.status().placement().shares()).map(Share::weight).containsExactly(1., 2.);
    assertThat(site.admin.status().nodes())
        .map(node -> Math.round(12 * node.ranges().stream().mapToDouble(it -> it.share()).sum()))
        .containsExactly(4L, 8L);
    assertThat(site.client.tenants().ids()).isEqualTo(LongStream.range(0, 400).boxed().toList());
    assertThat(site.admin.verify().findings()).isEmpty();
  }
}
