package io.shardsmith.admin;

import java.util.Optional;

/**
 * Notices nodes that are too large or too busy, and proposes what to move. It changes nothing
 * itself. Call it at intervals, from one thread at a time.
 *
 * {@snippet :
 * Watcher watcher = admin.watcher(Watcher.Limits.NONE.withBytes(500L << 30));
 * watcher.look().flatMap(Watcher.Alert::proposal).ifPresent(it -> it.apply(Throttle.NONE));
 * }
 */
public interface Watcher {
  /** How many looks in a row must find a node over a limit, with every node answering promptly. */
  int LOOKS = 3;

  Optional<Alert> look();

  /**
   * The most that one node should have.
   *
   * @param bytes of the sharded tables, as {@link Status} gives them
   * @param callsPerSecond reads and writes together, as {@link Load} gives them
   */
  record Limits(long bytes, long callsPerSecond) {
    public static final Limits NONE = new Limits(Long.MAX_VALUE, Long.MAX_VALUE);

    public Limits {
      if (bytes < 1 || callsPerSecond < 1) {
        throw new IllegalArgumentException("a limit must be at least 1");
      }
    }

    public Limits withBytes(long most) {
      return new Limits(most, callsPerSecond);
    }

    public Limits withCallsPerSecond(long most) {
      return new Limits(bytes, most);
    }
  }

  /**
   * What a look found.
   *
   * @param text for a person
   * @param proposal absent if no move would help
   */
  record Alert(Cause cause, String text, Optional<Proposal> proposal) {}

  /** Why there is an alert. */
  enum Cause {
    TOO_LARGE,
    TOO_BUSY,
    /** A node is slow or silent, or moves are unfinished, so the look does not count. */
    UNSETTLED
  }
}
