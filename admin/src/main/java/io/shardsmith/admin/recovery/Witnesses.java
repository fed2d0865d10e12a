package io.shardsmith.admin.recovery;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.Transfer;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the other nodes say, by which an older copy of a node is known.
 *
 * @param others as they were before the copy was read
 * @param mayBeMoving whether a move is planned for the node, or a node that could tell is down
 */
record Witnesses(Member member, List<MapStore.Report> others, boolean mayBeMoving) {
  /** Whether it lacks a move, is in one that has ended, or is a catalog that lacks writes. */
  boolean contradict(MapStore.Report copy) {
    NodeState state = copy.state();
    return state.epoch() < member.leastEpoch()
        || (state.moving() && !mayBeMoving && !others.isEmpty() && none(NodeState::moving))
        || (member.catalog() && !none(other -> other.replicated() > state.replicated()))
        || given().anyMatch(move -> stageOf(move, copy).isEmpty());
  }

  /**
   * Whether it has yet to take what a source has given. That is so for a moment in every move, but
   * in another database it may also be a copy that was half filled.
   */
  boolean awaitTaking(MapStore.Report copy) {
    return given()
        .anyMatch(move -> stageOf(move, copy).equals(Optional.of(Transfer.Stage.RECEIVING)));
  }

  /** A target keeps its record of a move for longer than the source does. */
  private Stream<Transfer> given() {
    return others.stream()
        .flatMap(other -> other.transfers().stream())
        .filter(move -> move.stage() == Transfer.Stage.GIVEN && move.target() == member.number());
  }

  private boolean none(Predicate<NodeState> condition) {
    return others.stream().map(MapStore.Report::state).noneMatch(condition);
  }

  private static Optional<Transfer.Stage> stageOf(Transfer move, MapStore.Report copy) {
    return copy.transfers().stream()
        .filter(own -> own.id().equals(move.id()))
        .map(Transfer::stage)
        .findFirst();
  }
}
