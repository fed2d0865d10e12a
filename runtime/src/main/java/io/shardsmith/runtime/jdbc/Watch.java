package io.shardsmith.runtime.jdbc;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.DeadlineExceededException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Says when work must stop: at its deadline, or when work beside it has failed. */
public final class Watch {
  /** For work that runs to its end. */
  public static final Watch NONE = new Watch(false, 0, null);

  private final boolean timed;
  private final long deadline;
  private final @Nullable Set<RunningStatement> running;
  private volatile boolean cancelled;

  private Watch(boolean timed, long deadline, @Nullable Set<RunningStatement> running) {
    this.timed = timed;
    this.deadline = deadline;
    this.running = running;
  }

  /** A watch that ends after {@code limit}, or with this one if that is sooner. */
  public Watch within(Duration limit) {
    // The cap keeps differences of nanoTime from overflowing.
    long nanos = Math.min(TimeUnit.NANOSECONDS.convert(limit), Long.MAX_VALUE / 4);
    return nanos >= nanosLeft() ? this : new Watch(true, System.nanoTime() + nanos, null);
  }

  /** A watch with the same deadline, which {@link #cancel} can end sooner. */
  public Watch cancellable() {
    return new Watch(timed, deadline, ConcurrentHashMap.newKeySet());
  }

  /** Stops this watch's statements, and refuses new ones. */
  public void cancel() {
    cancelled = true;
    requireNonNull(running).forEach(RunningStatement::stopUnlessAboutToEnd);
  }

  public boolean hasEnded() {
    return cancelled || nanosLeft() <= 0;
  }

  /** Throws if the work must stop. */
  public void check(String node) {
    if (hasEnded()) {
      throw timeUp(node, null);
    }
  }

  /** Sleeps, but not past the deadline. */
  public void pause(Duration length, String node) {
    try {
      Thread.sleep(Duration.ofNanos(Math.min(length.toNanos(), nanosLeft())));
    } catch (InterruptedException e) {
      throw interrupted(node, e);
    }
    check(node);
  }

  /** Waits until {@code work} has succeeded or failed, but not past the deadline. */
  public void await(Future<?> work, String name) {
    try {
      work.get(nanosLeft(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException _) {
      // It has ended, and its owner reads how.
    } catch (TimeoutException e) {
      throw timeUp(name, e);
    } catch (InterruptedException e) {
      throw interrupted(name, e);
    }
  }

  long nanosLeft() {
    return timed ? deadline - System.nanoTime() : Long.MAX_VALUE;
  }

  /** Watches a statement until the result is closed. Returns null if nothing could stop it. */
  @Nullable RunningStatement guard(Session session, Statement statement) {
    if (!timed && running == null) {
      return null;
    }
    var guard = new RunningStatement(session, statement, running);
    if (hasEnded()) {
      guard.close();
      throw timeUp(session.node(), null);
    }
    if (timed) {
      guard.stopAfter(nanosLeft());
    }
    return guard;
  }

  static DeadlineExceededException timeUp(String node, @Nullable Throwable cause) {
    return new DeadlineExceededException("ran out of time while waiting for " + node, cause);
  }

  static DeadlineExceededException interrupted(String node, InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new DeadlineExceededException("was interrupted while waiting for " + node, cause);
  }
}
