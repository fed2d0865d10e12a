package io.shardsmith.runtime.transaction;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.runtime.jdbc.Parallel;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Commits a distributed transaction.
 *
 * <p>The first branch is never prepared. It inserts the decision, the others prepare, and its own
 * commit then decides for all. So the decision costs no commit of its own, and needs no record of
 * an abort: whoever can insert the same row knows that the first branch has rolled back.
 */
final class TwoPhaseCommit {
  private TwoPhaseCommit() {}

  /** {@code confirm} throws unless each node still owns what its branch has used. */
  static void commit(UUID transaction, List<Branch> branches, Watch watch, Runnable confirm) {
    var rest = new ArrayList<>(branches);
    List<Branch> writers =
        branches.stream().filter(branch -> branch.session().transaction().hasWritten()).toList();
    if (writers.size() > 1) {
      Branch decider = rest.removeFirst();
      inTwoPhases(
          transaction, decider, rest.stream().filter(writers::contains).toList(), watch, confirm);
    } else {
      writers.forEach(TwoPhaseCommit::inOnePhase);
    }
    // Branches that only read end last, so that their locks cover the commit.
    rest.removeAll(writers);
    for (Branch reader : rest) {
      try {
        inOnePhase(reader);
      } catch (DatabaseException _) {
        // It had nothing to store.
      }
    }
  }

  private static void inOnePhase(Branch branch) {
    Participant participant = branch.participant();
    if (participant == null) {
      branch.session().commit();
    } else {
      participant.commitInOnePhase();
    }
  }

  private static void inTwoPhases(
      UUID transaction, Branch decider, List<Branch> others, Watch watch, Runnable confirm) {
    Session deciding = decider.session().watchedBy(watch);
    deciding
        .transaction()
        .set(deciding.vendor().twoPhase().idleLimit(), Decisions.insert(transaction));
    others.forEach(branch -> branch.session().watchedBy(watch));
    Parallel.forEach(others, branch -> participantOf(branch).prepare());
    // Until a branch is prepared nothing else keeps its rows from moving, so this comes after.
    confirm.run();
    // A cancel ends a wait for a synchronous replica, and the prepare then succeeds without it.
    watch.check(deciding.node());
    try {
      deciding.commit();
    } catch (OutcomeUnknownException e) {
      others.forEach(branch -> participantOf(branch).leaveToRecovery());
      List<String> nodes =
          Stream.concat(Stream.of(decider), others.stream())
              .map(branch -> branch.session().node())
              .toList();
      throw new OutcomeUnknownException(
          e.node(),
          new WriteOutcome(List.of(), nodes, List.of(), List.of()),
          (SQLException) e.getCause());
    }
    Parallel.forEach(others, branch -> participantOf(branch).commitPrepared());
  }

  private static Participant participantOf(Branch branch) {
    return requireNonNull(branch.participant());
  }
}
