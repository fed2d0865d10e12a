package io.shardsmith.runtime.index;

import io.shardsmith.runtime.NodeUnavailableException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.UUID;

/**
 * Tells when the transaction behind a stamp has ended.
 *
 * <p>A writer inserts a row with its stamp and deletes it again. Until the writer ends, whoever
 * inserts the same row must wait. A locking read would not do: PostgreSQL's does not wait for an
 * uncommitted insert.
 */
final class Markers {
  /** A wait holds an upkeep connection, which the awaited writer may need. So waits are short. */
  private static final Duration ONE_WAIT = Duration.ofMillis(20);

  private Markers() {}

  static void place(Session session, UUID stamp, long rowToken) {
    BoundSql insert = insert(stamp, rowToken);
    BoundSql delete = BoundSql.system("delete from shardsmith_marker where stamp = ?", stamp);
    if (session.vendor().runsSeveralStatementsAtOnce()) {
      session.update(insert.followedBy(BoundSql.system("; ")).followedBy(delete));
    } else {
      session.update(insert);
      session.update(delete);
    }
  }

  /**
   * @param rowOwner the node that owns the rows of the entry's token
   */
  static boolean hasEnded(Call call, Owner rowOwner, Entry entry) {
    return call.upkeep(
        rowOwner,
        session -> {
          session.begin();
          session.boundLockWaits(ONE_WAIT);
          try {
            session.update(insert(entry.stamp(), entry.posting().rowToken()));
            return true;
          } catch (NodeUnavailableException e) {
            throw e;
          } catch (RetryableException _) {
            return false;
          }
        });
  }

  private static BoundSql insert(UUID stamp, long rowToken) {
    return BoundSql.system("insert into shardsmith_marker values (?, ?)", stamp, rowToken);
  }
}
