package io.shardsmith.runtime.catalog;

import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.Endpoint;
import io.shardsmith.runtime.jdbc.Session;
import io.shardsmith.runtime.jdbc.Watch;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;

/** Locks that any client can take on a node. One is a row, so it ends with its holder's session. */
public final class NamedLocks {
  private NamedLocks() {}

  /** Waits for the lock. It is held until the returned session is closed. */
  public static Session take(Endpoint endpoint, String name) {
    return take(() -> endpoint.borrowForUpkeep(Watch.NONE), name);
  }

  /** The same, on a session of the caller's choice. */
  public static Session take(Supplier<Session> borrow, String name) {
    while (true) {
      Session session = borrow.get();
      boolean taken = false;
      try {
        taken = session.tryInsertBriefly(insert(name));
        if (taken) {
          return session;
        }
      } finally {
        if (!taken) {
          session.close();
        }
      }
      // An embedded H2 waits by spinning, which on virtual threads could starve the lock's holder.
      Watch.NONE.pause(Duration.ofMillis(100), session.node());
    }
  }

  /** Whether a row written through one endpoint shows through the other. A copy's would not. */
  public static boolean reachSameDatabase(Endpoint one, Endpoint other) {
    String probe = UUID.randomUUID().toString();
    try (Session writer = one.borrow(Watch.NONE);
        Session reader = other.borrow(Watch.NONE)) {
      if (!SystemTables.existIn(reader)) {
        return false;
      }
      writer.update(insert(probe));
      try {
        return reader.query(
            BoundSql.system("select 1 from shardsmith_lock where lock_name = ?", probe),
            Cursor::next);
      } finally {
        writer.update(BoundSql.system("delete from shardsmith_lock where lock_name = ?", probe));
      }
    }
  }

  private static BoundSql insert(String name) {
    return BoundSql.system("insert into shardsmith_lock values (?)", name);
  }
}
