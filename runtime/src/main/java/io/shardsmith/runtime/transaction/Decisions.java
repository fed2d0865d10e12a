package io.shardsmith.runtime.transaction;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.spi.query.InList;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.List;
import java.util.UUID;

/** The rows that say that a distributed transaction has committed. */
final class Decisions {
  private static final int MOST_AT_ONCE = 10_000;

  /** What became of a transaction. */
  enum Verdict {
    COMMITTED,
    ROLLED_BACK,
    STILL_RUNNING
  }

  private Decisions() {}

  static BoundSql insert(UUID transaction) {
    return BoundSql.system("insert into shardsmith_decision values (?)", transaction);
  }

  /** Tries to insert the decision, in a transaction that the session's end rolls back. */
  static Verdict verdictOn(Session decider, UUID transaction) {
    try {
      return decider.tryInsertBriefly(insert(transaction))
          ? Verdict.ROLLED_BACK
          : Verdict.STILL_RUNNING;
    } catch (DuplicateKeyException _) {
      return Verdict.COMMITTED;
    }
  }

  static List<UUID> some(Session session) {
    return session.list(
        BoundSql.system("select transaction_id from shardsmith_decision limit " + MOST_AT_ONCE),
        row -> row.getUuid(1));
  }

  static boolean areAll(List<UUID> some) {
    return some.size() < MOST_AT_ONCE;
  }

  static long delete(Session session, List<UUID> transactions) {
    return session.update(
        BoundSql.of(
            session.vendor(),
            out ->
                out.text("delete from shardsmith_decision where transaction_id ")
                    .inList(InList.in(transactions, SqlType.UUID))));
  }
}
