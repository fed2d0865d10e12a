package io.shardsmith.runtime.readreplica;

import io.shardsmith.runtime.catalog.SystemTables;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Session;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * A moment on this client's clocks, which it writes to a primary. A replica that shows it has every
 * write that was acknowledged before that moment, so no two machines' clocks are ever compared.
 */
record Heartbeat(long nanos, long millis) {
  private static final Duration KEPT = Duration.ofHours(1);

  static Heartbeat now() {
    return new Heartbeat(System.nanoTime(), System.currentTimeMillis());
  }

  /** The monotonic clock can stop while a machine sleeps, and the wall clock can be set back. */
  Duration age() {
    Heartbeat now = now();
    return Duration.ofNanos(
        Math.max(now.nanos - nanos, TimeUnit.MILLISECONDS.toNanos(now.millis - millis)));
  }

  /** A client's first beat on a node also clears away those of clients that have ended. */
  void write(Session primary, UUID client) {
    String update =
        "update shardsmith_heartbeat set sent_nanos = ?, sent_millis = ? where client_id = ?";
    if (primary.update(BoundSql.system(update, nanos, millis, client)) == 0) {
      primary.update(
          BoundSql.system(
              "delete from shardsmith_heartbeat where sent_millis < ?", millis - KEPT.toMillis()));
      SystemTables.insertUnlessPresent(
          primary,
          BoundSql.system(
              "insert into shardsmith_heartbeat values (?, ?, ?)", client, nanos, millis));
    }
  }
}
