package io.shardsmith.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardsmith.runtime.DuplicateKeyException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;

/**
 * Picks one client to relay a node's letters for a while, so that clients do not race for the same
 * ones. Two that both believe they hold it only waste some work.
 */
final class RelayLease {
  private static final long LENGTH_NANOS = Duration.ofSeconds(2).toNanos();

  /** A refused client asks no sooner than this, and a holder goes on looking twice as long. */
  private static final long REFUSAL_NANOS = Duration.ofMillis(100).toNanos();

  private final String purpose;
  private final UUID holder = UUID.randomUUID();
  private volatile long takenAt = System.nanoTime() - 2 * LENGTH_NANOS;
  private volatile long refusedAt = takenAt;

  RelayLease(String purpose) {
    this.purpose = purpose;
  }

  boolean isHeld() {
    return System.nanoTime() - takenAt < LENGTH_NANOS;
  }

  /** Whether another client may still expect this one to relay its letters. */
  boolean isReliedOn() {
    return System.nanoTime() - takenAt < LENGTH_NANOS + 2 * REFUSAL_NANOS;
  }

  /** Takes or renews it. Clients that know different kinds of letter have different leases. */
  boolean keep(Call call, Owner owner, Set<String> kinds) {
    long now = System.nanoTime();
    if (now - takenAt < LENGTH_NANOS / 4) {
      return true;
    }
    if (now - refusedAt < REFUSAL_NANOS) {
      return false;
    }
    String name =
        purpose + " " + Long.toHexString(Tokens.of(String.join(",", kinds).getBytes(UTF_8)));
    if (call.upkeep(owner, session -> take(session, name))) {
      takenAt = System.nanoTime();
      return true;
    }
    refusedAt = now;
    takenAt = now - 2 * LENGTH_NANOS;
    return false;
  }

  private boolean take(Session session, String name) {
    String now = session.vendor().nowMicros();
    String end = now + " + " + LENGTH_NANOS / 1000;
    // One that ends too far ahead was taken before the clock was set back.
    String update =
        "update shardsmith_relay set holder = ?, ends_at = %s where lease_name = ? and (holder = ? or ends_at < %s or ends_at > %1$s + 1000000)"
            .formatted(end, now);
    if (session.update(BoundSql.system(update, holder, name, holder)) > 0) {
      return true;
    }
    if (session.query(
        BoundSql.system("select 1 from shardsmith_relay where lease_name = ?", name),
        Cursor::next)) {
      return false;
    }
    try {
      return session.update(
              BoundSql.system(
                  "insert into shardsmith_relay values (?, ?, " + end + ")", name, holder))
          > 0;
    } catch (DuplicateKeyException _) {
      return false;
    }
  }
}
