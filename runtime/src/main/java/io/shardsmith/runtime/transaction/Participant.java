package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.DatabaseException;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.vendor.TwoPhase;
import org.jspecify.annotations.Nullable;

/** A branch of a distributed transaction that does not hold the decision, through its phases. */
final class Participant {
  private static final System.Logger LOG = System.getLogger(Participant.class.getName());

  private enum Phase {
    ACTIVE,
    PREPARED,
    /** Finished, or left for recovery to finish. */
    DONE
  }

  private final Session session;
  private final TwoPhase sql;
  private final BranchId id;
  private Phase phase = Phase.ACTIVE;

  Participant(Session session, BranchId id) {
    this.session = session;
    this.sql = session.vendor().twoPhase();
    this.id = id;
  }

  void start() {
    run(sql.start());
  }

  void prepare() {
    if (!sql.detaches()) {
      session.transaction().set(sql.idleLimit());
    }
    run(sql.end());
    run(sql.prepare());
    phase = Phase.PREPARED;
    session.transaction().prepared(sql.detaches());
  }

  void commitInOnePhase() {
    // The watch is that of the branch's last call, whose deadline may be long past.
    session.watchedBy(Watch.NONE);
    String commit = sql.commitUnprepared();
    run(sql.end());
    session.transaction().commit(commit == null ? null : id.in(commit));
    phase = Phase.DONE;
  }

  /** The decision is stored, so a failure here only delays this branch. */
  void commitPrepared() {
    finish(sql.commit());
  }

  /** For when the decision is in doubt. */
  void leaveToRecovery() {
    phase = Phase.DONE;
    if (!sql.detaches()) {
      session.disconnect();
    }
  }

  void rollBackUnlessDecided() {
    if (phase == Phase.PREPARED) {
      finish(sql.rollback());
    } else if (phase == Phase.ACTIVE && sql.rollbackUnprepared() != null) {
      finish(sql.end(), sql.rollbackUnprepared());
    }
  }

  private void finish(@Nullable String... statements) {
    phase = Phase.DONE;
    session.watchedBy(Watch.NONE);
    try {
      for (String statement : statements) {
        run(statement);
      }

    } catch (DatabaseException e) {
      // The server rolls back a branch that was not prepared, and keeps one that was for recovery.
      LOG.log(System.Logger.Level.DEBUG, "could not finish " + id, e);
      session.disconnect();
    }
  }

  private void run(@Nullable String statement) {
    if (statement != null) {
      session.execute(id.in(statement));
    }
  }
}
