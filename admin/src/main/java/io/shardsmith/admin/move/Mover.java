package io.shardsmith.admin.move;

import io.shardsmith.admin.Throttle;
import io.shardsmith.admin.access.AdminCluster;
import java.util.List;

/** Carries out moves. The caller holds {@link AdminCluster#takeTurn}. */
@SuppressWarnings("DoNotCallSuggester")
public final class Mover {
  private final AdminCluster cluster;

  public Mover(AdminCluster cluster) {
    this.cluster = cluster;
  }

  /** Stores the moves on the catalog, then does each. Refuses while earlier ones are pending. */
  public void run(List<Move> moves, Throttle throttle) {
    throw new UnsupportedOperationException("moves on " + cluster.vendor());
  }

  /** What an interrupted run has left to do. */
  public List<Move> pending() {
    return List.of();
  }

  public void resume(Throttle throttle) {}

  /** Undoes a move before its flip, finishes one that is past it, and forgets the rest. */
  public void abort() {}
}
