package io.shardsmith.runtime.load;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.util.List;
import java.util.UUID;

/**
 * A report that a client left on a node, which counts for 10 seconds by that node's clock.
 *
 * @param serial higher in a client's later reports, which replace the earlier ones on every node
 */
public record StoredReport(UUID client, long serial, LoadReport load) {
  private static final long LIFE_MICROS = 10_000_000;

  public static List<StoredReport> readAll(Session session) {
    return session.list(
        BoundSql.system(
            "select client_id, serial_number, report from shardsmith_load where "
                + isFresh(session)),
        row ->
            new StoredReport(row.getUuid(1), row.getLong(2), LoadReport.decode(row.getBytes(3))));
  }

  /** Also deletes the reports that no longer count, since their clients may be gone. */
  void insert(Session session) {
    session.update(BoundSql.system("delete from shardsmith_load where not " + isFresh(session)));
    session.update(
        BoundSql.system(
            "insert into shardsmith_load values (?, ?, %s, ?)"
                .formatted(session.vendor().nowMicros()),
            client,
            serial,
            load.encode()));
  }

  static void deleteAllOf(Session session, UUID client) {
    session.update(BoundSql.system("delete from shardsmith_load where client_id = ?", client));
  }

  /** One from the future was stored before the clock was set back. */
  private static String isFresh(Session session) {
    return "(abs(%s - reported_at) < %s)".formatted(session.vendor().nowMicros(), LIFE_MICROS);
  }
}
