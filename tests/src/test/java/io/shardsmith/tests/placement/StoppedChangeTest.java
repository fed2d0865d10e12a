package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.PlacementStatus.Pin;
import io.shardsmith.admin.PlacementStatus.UnfinishedMove;
import io.shardsmith.admin.Point;
import io.shardsmith.admin.Status.NodeStatus;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.Throttle;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.placement.Estate.Street;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What a change stores besides its moves must agree with them, wherever it is stopped. */
@Execution(ExecutionMode.CONCURRENT)
class StoppedChangeTest {
  private static final String BEFORE_THE_FLIP = "checking the copy";
  private static final TenantKey KEY = TenantKey.of("house", 7);
  private static final Change PIN_ON_SECOND = new Change.Pin(Point.of(KEY), "node-2", false);

  @OnEachEngine(Engine.H2)
  void anAbortedPinLeavesTheOldOne(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 20);
    site.admin.pin(KEY, "node-1");

    site.stop(PIN_ON_SECOND, BEFORE_THE_FLIP);
    assertThat(site.admin.status().placement().unfinished())
        .containsExactly(new UnfinishedMove("house", "node-1", "node-2"));
    assertThatThrownBy(site.admin::rebalance).hasMessageContaining("--resume or --abort");

    assertThat(site.admin.abortMoves()).isTrue();
    assertThat(site.counts("house")).containsExactly(20L, 0L);
    assertThat(site.admin.status().placement().pins())
        .containsExactly(new Pin("house", 7, 7, "node-1"));
    assertThat(site.admin.abortMoves()).isFalse();
  }

  @OnEachEngine(Engine.H2)
  void aResumedPinTakesEffect(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 20);

    site.stop(PIN_ON_SECOND, BEFORE_THE_FLIP);
    assertThat(site.admin.status().placement().pins()).isEmpty();

    assertThat(site.admin.resumeMoves(Throttle.NONE)).isTrue();
    assertThat(site.counts("house")).containsExactly(19L, 1L);
    assertThat(site.admin.status().placement().pins())
        .containsExactly(new Pin("house", 7, 7, "node-2"));
  }

  @OnEachEngine(Engine.H2)
  void aResumedRemovalRetiresItsNode(Databases databases) {
    Site<Estate> site = Site.ofTenants(databases, 2, 20);

    site.stop(new Change.RemoveNode("node-2"), BEFORE_THE_FLIP);
    site.admin.resumeMoves(Throttle.NONE);

    assertThat(site.admin.status().nodes()).map(NodeStatus::name).containsExactly("node-1");
    assertThat(site.client.tenants().ids()).hasSize(20);
    assertThat(site.admin.resumeMoves(Throttle.NONE)).isFalse();
  }

  @OnEachEngine(Engine.H2)
  void aNodeThatHasNotFinishedJoiningIsShownAndCanBeGivenUp(Databases databases) {
    Site<Estate> site = Site.ofTenants(databases, 1, 20);

    site.stop(new Change.AddNode(site.blank()), "making it a member");
    assertThat(site.admin.status().placement().joining()).containsExactly("node-2");
    assertThatThrownBy(() -> site.admin.resumeMoves(Throttle.NONE))
        .hasMessageContaining("run add-node with its URL again");

    assertThat(site.admin.abortMoves()).isTrue();
    assertThat(site.admin.status().placement().joining()).isEmpty();
    assertThat(site.admin.apply(new Change.AddNode(site.blank(), null, 0), Throttle.NONE).steps())
        .contains("Give node-3 the weight 0.");
  }
}
