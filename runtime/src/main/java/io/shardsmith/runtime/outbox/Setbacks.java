package io.shardsmith.runtime.outbox;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.ClusterException;
import io.shardsmith.runtime.DeadlineExceededException;
import io.shardsmith.runtime.OutcomeUnknownException;
import io.shardsmith.runtime.RetryableException;
import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.jdbc.BoundSql;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.transaction.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The letters that a courier could not deliver, and when their lanes are to be tried again. */
final class Setbacks {
  static final Duration FIRST_DELAY = Duration.ofMillis(500);
  private static final int MOST_CAUSES = 16;

  private final Outbox outbox;
  private final Set<Long> lanes = new HashSet<>();
  private final List<BoundSql> failures = new ArrayList<>();
  private final SortedMap<Long, BoundSql> delays = new TreeMap<>();

  Setbacks(Outbox outbox) {
    this.outbox = outbox;
  }

  /** Whether a failure lies with the cluster rather than the letter, and so does not count. */
  static boolean mayPass(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .anyMatch(cause ->
            cause instanceof RetryableException
                || cause instanceof OutcomeUnknownException
                || cause instanceof DeadlineExceededException
                || cause instanceof ClusterException
                || cause instanceof StaleMapException);
  }

  /** Whether an earlier letter of its lane has failed. */
  boolean holdBack(Letter letter) {
    return lanes.contains(letter.lane());
  }

  void add(Letter letter, Throwable failure) {
    if (!lanes.add(letter.lane())) {
      return;
    }
    Receiver receiver = requireNonNull(outbox.receivers().get(letter.kind()));
    int attempts = letter.attempts() + (mayPass(failure) ? 0 : 1);
    boolean parked = attempts >= receiver.mostAttempts(letter);
    failures.add(
        OutboxTable.recordFailure(letter, attempts, parked, receiver.describe(letter, failure)));
    Duration backoff = FIRST_DELAY.multipliedBy(1L << Math.min(attempts, 10));
    Duration delay =
        parked ? Round.LONGEST_DELAY : Collections.min(List.of(backoff, Round.LONGEST_DELAY));
    delays.put(
        letter.lane(), OutboxTable.putOff(outbox.cluster().vendor(), letter.lane(), 0, delay));
  }

  void store(Call call, Owner sender) {
    if (!failures.isEmpty()) {
      // The delay comes first, so that it cannot follow an operator's retry of a parked letter.
      call.upkeep(sender, session -> session.batch(List.copyOf(delays.values())));
      call.upkeep(sender, session -> session.batch(failures));
      failures.clear();
      delays.clear();
    }
  }
}
