package io.shardsmith.admin.recovery;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Member;
import io.shardsmith.runtime.catalog.NodeState;
import io.shardsmith.runtime.catalog.Transfer;
import java.util.List;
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
        || given().anyMatch(move -> !isSealed(move, copy));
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

  private static boolean isSealed(Transfer given, MapStore.Report copy) {
    return copy.transfers().stream()
        .anyMatch(own -> own.id().equals(given.id()) && own.seal() == given.seal());
  }
}
