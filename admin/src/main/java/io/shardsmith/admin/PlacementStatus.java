package io.shardsmith.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What decides where rows are.
 *
 * @param planner as {@link Planner#parse} reads it
 * @param keyRanges of the groups that are placed by range, in order
 * @param unfinished the moves that are running, or were stopped
 * @param joining the nodes that are not yet members, for which the replicated log is kept
 */
public record PlacementStatus(
    String planner,
    List<Share> shares,
    List<KeyRange> keyRanges,
    List<Pin> pins,
    List<UnfinishedMove> unfinished,
    List<String> joining) {
  /**
   * A node's share.
   *
   * @param skew its rows over those that its weight asks for, so 1 is even; null for weight 0
   */
  public record Share(String node, double weight, @Nullable Double skew) {}

  /**
   * The keys from one on, until the next range starts.
   *
   * @param from null for the first range
   */
  public record KeyRange(String group, @Nullable String from, String node) {}

  /** The tokens of a pinned key, with both ends included. */
  public record Pin(String group, long first, long last, String node) {}

  /** Some ranges of a group on their way. */
  public record UnfinishedMove(String group, String from, String to) {}
}
