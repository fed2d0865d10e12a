package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The part of a transaction that is on one node. */
public final class Branch {
  private final Owner owner;
  private final Session session;
  private final @Nullable Participant participant;
  private List<Integer> rows = List.of();
  private boolean marked;
  private boolean lockWaitsBounded;

  /** A branch has a {@code participant} if it may have to be prepared. */
  Branch(Owner owner, Session session, @Nullable Participant participant) {
    this.owner = owner;
    this.session = session;
    this.participant = participant;
  }

  public Owner owner() {
    return owner;
  }

  public Session session() {
    return session;
  }

  /** Names the rows of a collection that this branch holds, for when a commit fails. */
  public void holdsRows(List<Integer> positions) {
    rows = positions;
  }

  /**
   * Inserts a row with the transaction's stamp and deletes it again, once. Until the branch ends,
   * whoever inserts the same row must wait, which is how others learn that it has ended.
   */
  public void mark(UUID stamp) {
    if (!marked) {
      marked = true;
      session.updateAll(insertMarker(stamp), deleteMarker(stamp));
    }
  }

  /** Runs a write and then {@linkplain #mark marks}, in one round trip where it can. */
  public void writeAndMark(BoundSql write, UUID stamp) {
    if (marked) {
      session.update(write);
    } else {
      session.updateAll(write, insertMarker(stamp), deleteMarker(stamp));
      marked = true;
    }
  }

  List<Integer> rows() {
    return rows;
  }

  @Nullable Participant participant() {
    return participant;
  }

  void boundLockWaits(Duration limit) {
    if (!lockWaitsBounded) {
      lockWaitsBounded = true;
      session.boundLockWaits(limit);
    }
  }

  void close() {
    try (session) {
      if (participant != null) {
        participant.rollBackUnlessDecided();
      }
    }
  }

  private static BoundSql insertMarker(UUID stamp) {
    return BoundSql.system("insert into shardsmith_marker (stamp) values (?)", stamp);
  }

  private static BoundSql deleteMarker(UUID stamp) {
    return BoundSql.system("delete from shardsmith_marker where stamp = ?", stamp);
  }
}
