package io.shardsmith.messaging.spi;

import io.shardsmith.messaging.SagaStatus;
import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.outbox.Place;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The statements on the rows that make an id run once, and keep its outcome. */
final class SagaTable {
  private static final String BY_ID = " where saga_name = ? and saga_id = ?";

  private SagaTable() {}

  /** Says whether the id was free. If not, the transaction must roll back. */
  static boolean insert(Session session, String saga, String id, Place home) {
    List<SqlType> types = List.of(SqlType.TEXT, SqlType.TEXT, SqlType.TEXT, SqlType.BIGINT);
    List<Object[]> row =
        Collections.singletonList(new Object[] {saga, id, home.group(), home.token()});
    String insert =
        "insert into shardsmith_saga (saga_name, saga_id, group_name, shardsmith_token) ";
    try {
      return session.update(
              BoundSql.of(
                  session.vendor(),
                  out -> session.vendor().writeRowsToInsertIfAbsent(out.text(insert), types, row)))
          > 0;
    } catch (DuplicateKeyException _) {
      return false;
    }
  }

  static Optional<SagaStatus> status(Session session, String saga, String id) {
    return session
        .list(
            BoundSql.system("select outcome from shardsmith_saga" + BY_ID, saga, id),
            row -> Progress.decodeOutcome(row.getBytesOrNull(1)))
        .stream()
        .findFirst();
  }

  static BoundSql end(String saga, String id, byte[] outcome) {
    return BoundSql.system("update shardsmith_saga set outcome = ?" + BY_ID, outcome, saga, id);
  }

  static BoundSql deleteIfEnded(String saga, String id) {
    return BoundSql.system(
        "delete from shardsmith_saga" + BY_ID + " and outcome is not null", saga, id);
  }
}
