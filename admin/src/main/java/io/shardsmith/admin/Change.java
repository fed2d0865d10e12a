package io.shardsmith.admin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A change to which node holds what, for {@link Admin#propose} and {@link Admin#apply}. Nodes are
 * named as {@link Status} names them. A node's <i>weight</i> is its share of each group, relative
 * to the others'. It is 1 unless set, and a node of weight 0 holds only what is pinned to it.
 */
public sealed interface Change {
  /**
   * Makes a blank database a node, and gives it its share.
   *
   * @param directUrl a URL that passes no pooler, for moves
   */
  record AddNode(String url, @Nullable String directUrl, double weight) implements Change {
    public AddNode(String url) {
      this(url, null, 1);
    }

    /** Leaves out the URLs, which may hold a password. */
    @Override
    public String toString() {
      return "AddNode[weight=" + weight + "]";
    }
  }

  /** Moves everything off a node, and takes it out of the cluster. */
  record RemoveNode(String node) implements Change {}

  /**
   * Gives each node its share. The cluster keeps the planner and the weights for later changes.
   *
   * @param planner null to keep the cluster's
   * @param weights by node, for those that change
   */
  record Rebalance(@Nullable Planner planner, Map<String, Double> weights) implements Change {
    public Rebalance {
      weights = Map.copyOf(weights);
    }

    public Rebalance() {
      this(null, Map.of());
    }
  }

  /**
   * Starts a new range at a point.
   *
   * @param to the node for the new range, or null to leave it where it is
   */
  record Split(Point at, @Nullable String to) implements Change {}

  /**
   * Splits a node's largest range of a group into halves of the same measured size.
   *
   * @param table any table of the group; null will do where there is only one group
   * @param to the node for the upper half, or null to leave it where it is
   */
  record SplitAtMedian(@Nullable String table, String node, @Nullable String to)
      implements Change {}

  /** Joins the range that holds a point to the one before it, on that one's node. */
  record Merge(Point at) implements Change {}

  /** Joins all of a group's neighbouring ranges that share a node. No row moves. */
  record MergeAll(@Nullable String table) implements Change {}

  /**
   * Moves one key to a node, where every planner then leaves it.
   *
   * @param alone whether to set the node's weight to 0, and move off it all that is not pinned
   */
  record Pin(Point key, String node, boolean alone) implements Change {}

  /** Returns a pinned key to the range around it. */
  record Unpin(Point key) implements Change {}

  /**
   * Spreads the sub-keys of a saltable key evenly over some nodes, and pins them there.
   *
   * @param nodes empty for all whose weight is above 0
   */
  record Salt(Point key, List<String> nodes) implements Change {
    public Salt {
      nodes = List.copyOf(nodes);
    }
  }

  /** Brings the rows of a salted key back together, in the range around it. */
  record Unsalt(Point key) implements Change {}
}
