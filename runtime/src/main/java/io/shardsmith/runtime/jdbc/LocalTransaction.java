package io.shardsmith.runtime.jdbc;

import io.shardsmith.runtime.RolledBackException;
import io.shardsmith.runtime.ShardsmithException;
import io.shardsmith.runtime.vendor.Setting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The database transaction on one session, and what must be put back when it ends. */
public final class LocalTransaction {
  private final Session session;
  private final Connection connection;
  private final Deque<String> undo = new ArrayDeque<>(0);
  private boolean open = true;
  private boolean written;
  private @Nullable ShardsmithException firstFailure;

  LocalTransaction(Session session, Connection connection) {
    this.session = session;
    this.connection = connection;
  }

  public boolean hasWritten() {
    return written;
  }

  /** Throws if a statement has failed, whether or not its database would go on. */
  public void requireNoFailure() {
    if (firstFailure != null) {
      throw new RolledBackException(firstFailure);
    }
  }

  /** Changes a setting until the end, and then sends {@code writes}, in as few trips as it can. */
  public void set(@Nullable Setting setting, BoundSql... writes) {
    if (setting != null
        && setting.undo() == null
        && writes.length > 0
        && session.vendor().runsSeveralStatementsAtOnce()) {
      session.updateAll(
          Stream.concat(Stream.of(BoundSql.system(setting.apply())), Stream.of(writes))
              .toArray(BoundSql[]::new));
    } else {
      if (setting != null) {
        session.execute(setting.apply());
        Optional.ofNullable(setting.undo()).ifPresent(undo::push);
      }
      Stream.of(writes).forEach(session::update);
    }
  }

  /** Releases a savepoint, after rolling back to it unless what followed is to be kept. */
  public void closeSavepoint(String name, boolean keep) {
    if (!keep) {
      session.execute("rollback to savepoint " + name);
      session.rolledBackToSavepoint();
      firstFailure = null;
    }
    if (session.vendor().releasesSavepoints()) {
      session.execute("release savepoint " + name);
    }
  }

  /**
   * Commits. It is never cancelled, since that would only put the outcome in doubt.
   *
   * @param statement null for an ordinary commit
   */
  public void commit(@Nullable String statement) {
    requireNoFailure();
    session.watchedBy(Watch.NONE);
    try {
      if (statement == null) {
        connection.commit();
      } else {
        session.executeUnwatched(statement);
      }
      open = false;
    } catch (SQLException e) {
      throw session.failure(e, true);
    }
  }

  /**
   * Notes that it is prepared, so that closing the session does not roll it back.
   *
   * @param detached whether it has left the session, which must then finish it from outside one
   */
  public void prepared(boolean detached) {
    open = false;
    try {
      if (detached) {
        connection.setAutoCommit(true);
      }
    } catch (SQLException e) {
      throw session.failure(e, false);
    }
  }

  void noteWrite() {
    written = true;
  }

  void noteFailure(ShardsmithException failure) {
    if (firstFailure == null) {
      firstFailure = failure;
    }
  }

  void end() throws SQLException {
    if (open) {
      connection.rollback();
    }
    for (String statement : undo) {
      session.executeUnwatched(statement);
    }
  }
}
