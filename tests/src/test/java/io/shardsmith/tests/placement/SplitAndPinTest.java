package io.shardsmith.tests.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardsmith.admin.Change;
import io.shardsmith.admin.PlacementStatus.Pin;
import io.shardsmith.admin.Point;
import io.shardsmith.admin.Proposal;
import io.shardsmith.admin.TenantKey;
import io.shardsmith.admin.Throttle;
import io.shardsmith.tests.Databases;
import io.shardsmith.tests.Engine;
import io.shardsmith.tests.OnEachEngine;
import io.shardsmith.tests.placement.Estate.Street;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class SplitAndPinTest {
  @OnEachEngine({Engine.H2, Engine.MARIADB})
  void rangesAreSplitAndMergedUnderARunningClient(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 100);

    site.admin.apply(new Change.SplitAtMedian(null, "node-1", "node-2"), Throttle.NONE);
    assertThat(site.counts("house")).containsExactly(50L, 50L);
    site.admin.apply(new Change.Split(Point.of(house(10)), null), Throttle.NONE);
    site.admin.apply(new Change.Split(Point.of(house(70)), null), Throttle.NONE);
    assertThat(ranges(site)).containsExactly("null 1", "10 1", "50 2", "70 2");
    assertThat(site.client.houses().between(9, 70)).isEqualTo(ids(9, 70));

    site.admin.merge(house(55));
    assertThat(ranges(site)).containsExactly("null 1", "10 1", "70 2");
    assertThat(site.counts("house")).containsExactly(70L, 30L);
    assertThat(site.admin.apply(new Change.MergeAll(null), Throttle.NONE).moves()).isEmpty();
    assertThat(ranges(site)).containsExactly("null 1", "70 2");
    assertThat(site.client.houses().between(-5, 500)).isEqualTo(ids(0, 99));
  }

  @OnEachEngine(Engine.H2)
  void aPinBindsEveryPlannerUntilItIsUndone(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 100);

    site.admin.pin(house(98), "node-1");
    site.admin.rebalance();
    assertThat(site.counts("house")).containsExactly(50L, 50L);
    assertThat(site.counts("house where id = 98")).containsExactly(1L, 0L);
    assertThat(site.client.houses().between(98, 99)).containsExactly(98, 99);
    assertThat(site.admin.status().placement().pins())
        .containsExactly(new Pin("house", 98, 98, "node-1"));
    assertThatThrownBy(() -> site.admin.removeNode("node-1")).hasMessageContaining("pinned keys");
    assertThatThrownBy(() -> site.admin.split(house(98), "node-2")).hasMessageContaining("pinned");

    site.admin.unpin(house(98));
    assertThat(ranges(site)).containsExactly("null 1", "49 2");
    assertThat(site.counts("house")).containsExactly(49L, 51L);
    assertThatThrownBy(() -> site.admin.unpin(house(98))).hasMessageContaining("is not pinned");
  }

  @OnEachEngine(Engine.H2)
  void aKeyGetsANodeOfItsOwnByItsToken(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 100);

    site.admin.apply(new Change.Pin(Point.ofToken("house", 7), "node-1", true), Throttle.NONE);

    assertThat(site.counts("house")).containsExactly(1L, 99L);
    assertThat(site.counts("house where id = 7")).containsExactly(1L, 0L);
    assertThat(site.admin.rebalance().isEmpty()).isTrue();
  }

  @OnEachEngine(Engine.H2)
  void aPlanThatWasOvertakenIsRefused(Databases databases) {
    Site<Street> site = Site.ofHouses(databases, 2, 100);
    Proposal older = site.admin.propose(new Change.Rebalance());
    site.admin.pin(house(98), "node-1");

    assertThatThrownBy(() -> older.apply(Throttle.NONE)).hasMessageContaining("plan again");
    assertThat(site.counts("house")).containsExactly(100L, 0L);
  }

  private static TenantKey house(int id) {
    return TenantKey.of("house", id);
  }

  private static List<Integer> ids(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  /** Each as its first key and its node's number. */
  private static List<String> ranges(Site<Street> site) {
    return site.admin.status().placement().keyRanges().stream()
        .map(range -> range.from() + range.node().replace("node-", " "))
        .toList();
  }
}
