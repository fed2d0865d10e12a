package io.shardsmith.runtime.index;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.transaction.Branch;
import io.shardsmith.runtime.transaction.Call;

/**
 * Tells when the transaction behind a stamp has ended, by inserting the row with which that one
 * {@linkplain Branch#mark marked} itself. A locking read would not do: PostgreSQL's does not wait
 * for an uncommitted insert.
 */
final class Markers {
  private Markers() {}

  /** Asks {@code rowOwner}, the node that owns the rows of the entry's token. */
  static boolean hasEnded(Call call, Owner rowOwner, Entry entry) {
    BoundSql marker =
        BoundSql.system(
            "insert into shardsmith_marker values (?, ?)",
            entry.stamp(),
            entry.posting().rowToken());
    return call.upkeep(rowOwner, session -> session.tryInsertBriefly(marker));
  }
}
