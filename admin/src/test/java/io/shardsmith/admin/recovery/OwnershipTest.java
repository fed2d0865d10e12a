package io.shardsmith.admin.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.Members;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.placement.Range;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Node 2 is restored while the tokens from 0 up are on their way between it and node 1. */
class OwnershipTest {
  private static final Range<Integer> LOW = new Range<>(Long.MIN_VALUE, -1, 1);
  private static final Range<Integer> HIGH = new Range<>(0, Long.MAX_VALUE, 1);

  @Test
  void whatTheSourceGaveToARestoredTargetGoesBack() {
    var ownership = restoringSecond(report(2, to(2, Transfer.Stage.GIVEN)), report(1));

    assertThat(ownership.map()).containsEntry("g", List.of(LOW, HIGH));
    assertThat(ownership.outdated(1)).isEmpty();
    assertThat(ownership.missing(1)).containsEntry("g", List.of(HIGH));
  }

  @Test
  void aCopyFromARestoredSourceIsDropped() {
    var ownership = restoringSecond(report(2, to(1, Transfer.Stage.RECEIVING)), report(2));

    assertThat(ownership.map()).containsEntry("g", List.of(LOW, HIGH.ownedBy(2)));
    assertThat(ownership.outdated(1)).containsEntry("g", List.of(HIGH));
    assertThat(ownership.missing(2)).isEmpty();
  }

  @Test
  void aHalfFilledCopyIsKeptAndCountsAsMissing() {
    var ownership = restoringSecond(report(2), report(1, to(2, Transfer.Stage.RECEIVING)));

    assertThat(ownership.outdated(2)).isEmpty();
    assertThat(ownership.missing(2)).containsEntry("g", List.of(HIGH.ownedBy(2)));
  }

  @Test
  void ofTwoBackupsOfOneVersionTheOneThatHasTakenWins() {
    var reports = Map.of(1, report(1, to(1, Transfer.Stage.TAKEN)), 2, report(2));

    assertThat(new Ownership(reports, Map.of(1, 1L, 2, 1L)).map())
        .containsEntry("g", List.of(LOW, HIGH));
  }

  @Test
  void aCopyThatNeverHeardOfWhatItWasGivenIsOlder() {
    Transfer given = to(2, Transfer.Stage.GIVEN);
    var witnesses =
        new Witnesses(Member.of(2, UUID.randomUUID(), "", false), List.of(report(2, given)), true);
    MapStore.Report receiving = report(1, given.at(Transfer.Stage.RECEIVING));
    MapStore.Report taken = report(2, given.at(Transfer.Stage.TAKEN));

    assertThat(witnesses.contradict(report(1))).isTrue();
    assertThat(witnesses.contradict(receiving)).isFalse();
    assertThat(witnesses.contradict(taken)).isFalse();
    var halfFilled =
        new Transfer(given.id(), "g", 1, 2, Transfer.Stage.RECEIVING, given.ranges(), 0);
    assertThat(witnesses.contradict(report(1, halfFilled))).isTrue();
  }

  private static Ownership restoringSecond(MapStore.Report first, MapStore.Report second) {
    return new Ownership(Map.of(1, first, 2, second), Map.of(2, 1L));
  }

  private static Transfer to(int target, Transfer.Stage stage) {
    return new Transfer(
        UUID.randomUUID(), "g", 3 - target, target, stage, List.of(HIGH.ownedBy(target)), 7);
  }

  private static MapStore.Report report(int ownerOfHigh, Transfer... transfers) {
    return new MapStore.Report(
        new NodeState(UUID.randomUUID(), null, 1, 0, 0, false, 0, false, 1),
        Map.of("g", List.of(LOW, HIGH.ownedBy(ownerOfHigh))),
        List.of(transfers),
        List.of(),
        new Members(1, List.of()));
  }
}
