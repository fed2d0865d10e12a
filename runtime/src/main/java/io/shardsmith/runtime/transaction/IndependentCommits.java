package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.PartialWriteException;
import io.shardsmith.runtime.WriteOutcome;
import io.shardsmith.runtime.jdbc.Parallel;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Commits each branch by itself, and says exactly what is stored if some fail. */
final class IndependentCommits {
  private IndependentCommits() {}

  static void commit(List<Branch> branches) {
    if (branches.size() == 1 && branches.getFirst().rows().isEmpty()) {
      branches.getFirst().session().commit();
      return;
    }
    List<Optional<DatabaseException>> failures =
        Parallel.map(branches, IndependentCommits::tryCommit);
    var stored = new ArrayList<Branch>();
    var inDoubt = new ArrayList<Branch>();
    DatabaseException failure = null;
    for (int i = 0; i < branches.size(); i++) {
      DatabaseException error = failures.get(i).orElse(null);
      if (error == null) {
        stored.add(branches.get(i));
      } else if (error instanceof OutcomeUnknownException) {
        inDoubt.add(branches.get(i));
        failure = error;
      } else if (failure == null) {
        failure = error;
      }
    }
    if (failure == null) {
      return;
    }
    var outcome =
        new WriteOutcome(nodesOf(stored), nodesOf(inDoubt), rowsOf(stored), rowsOf(inDoubt));
    if (!inDoubt.isEmpty()) {
      throw new OutcomeUnknownException(failure.node(), outcome, (SQLException) failure.getCause());
    }
    throw stored.isEmpty() ? failure : new PartialWriteException(outcome, failure);
  }

  private static Optional<DatabaseException> tryCommit(Branch branch) {
    try {
      branch.session().commit();
      return Optional.empty();
    } catch (DatabaseException e) {
      return Optional.of(e);
    }
  }

  private static List<String> nodesOf(List<Branch> branches) {
    return branches.stream().map(branch -> branch.session().node()).toList();
  }

  private static List<Integer> rowsOf(List<Branch> branches) {
    return branches.stream().flatMap(branch -> branch.rows().stream()).sorted().toList();
  }
}
