package io.shardsmith.runtime.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A statement that can be stopped from another thread: politely at first, then by force. */
final class RunningStatement implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(RunningStatement.class.getName());
  private static final Duration CANCEL_INTERVAL = Duration.ofMillis(100);
  private static final int CANCELS_BEFORE_ABORT = 5;
  private static final ScheduledExecutorService TIMER = Timers.named("shardsmith-deadlines");

  private final Session session;
  private final Statement statement;
  private final @Nullable Set<RunningStatement> siblings;
  private boolean ended;
  private @Nullable Future<?> alarm;

  RunningStatement(Session session, Statement statement, @Nullable Set<RunningStatement> siblings) {
    this.session = session;
    this.statement = statement;
    this.siblings = siblings;
    if (siblings != null) {
      siblings.add(this);
    }
  }

  /** Stopping costs the connection, so a quick statement is left to finish. */
  void stopUnlessAboutToEnd() {
    stopAfter(TimeUnit.MILLISECONDS.toNanos(20));
  }

  void stopAfter(long nanos) {
    scheduleAttempt(0, nanos);
  }

  private synchronized void scheduleAttempt(int attempt, long nanos) {
    if (alarm != null) {
      alarm.cancel(false);
    }
    if (!ended) {
      alarm = TIMER.schedule(() -> stop(attempt), nanos, TimeUnit.NANOSECONDS);
    }
  }

  /** A cancel is repeated because a driver ignores one that comes before the statement is sent. */
  private synchronized void stop(int attempt) {
    if (ended) {
      return;
    }
    // A cancel can arrive late and hit the connection's next user, so there must be none.
    session.retire();
    if (attempt >= CANCELS_BEFORE_ABORT) {
      Gate.cut(session);
    } else {
      // On its own thread, since a node that hangs would hang the cancel too.
      Thread.startVirtualThread(this::cancel);
      scheduleAttempt(attempt + 1, CANCEL_INTERVAL.toNanos());
    }
  }

  private void cancel() {
    try {
      statement.cancel();
    } catch (SQLException e) {
      LOG.log(System.Logger.Level.DEBUG, "cancel failed with SQL state {0}", e.getSQLState());
    }
  }

  @Override
  public synchronized void close() {
    ended = true;
    if (alarm != null) {
      alarm.cancel(false);
    }
    if (siblings != null) {
      siblings.remove(this);
    }
  }
}
