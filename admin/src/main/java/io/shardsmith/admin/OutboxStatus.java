package io.shardsmith.admin;

import java.util.List;
import java.util.UUID;

/**
 * The background work that is stored and not yet done.
 *
 * @param failures those that have waited longest, up to {@link #MOST_FAILURES} from each node
 */
public record OutboxStatus(List<Waiting> waiting, List<Failure> failures) {
  /** How many failures are listed from one node. */
  public static final int MOST_FAILURES = 100;

  /**
   * The lag of one kind of work.
   *
   * @param kind such as {@code message Sold}, {@code saga Transfer} or {@code index person_by_city}
   * @param ageMillis how long the oldest has waited
   */
  public record Waiting(String kind, long pending, long failing, long ageMillis) {}

  /**
   * A message, a saga's step or an index update whose last attempt failed.
   *
   * @param parked whether it is a message that is no longer tried
   */
  public record Failure(
      UUID id, String kind, String node, int attempts, boolean parked, String failure) {}
}
