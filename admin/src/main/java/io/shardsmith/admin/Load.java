package io.shardsmith.admin;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the running clients have asked of the cluster in the last few seconds. Rates are operations
 * in a second: one for each key that a call names, or else for each node that it visits.
 *
 * @param clients how many have reported; an idle one does not
 * @param hotKeys the busiest first
 */
public record Load(int clients, List<NodeLoad> nodes, List<HotKey> hotKeys) {
  /** Reads and writes are counted apart, since their remedies differ. */
  public enum Access {
    READ,
    WRITE
  }

  /**
   * A node.
   *
   * @param hot whether its reads or its writes are over 1.3 times the mean
   */
  public record NodeLoad(String node, double reads, double writes, boolean hot) {}

  /**
   * A key that has at least a quarter as many reads, or writes, as the mean node.
   *
   * @param share its part of all reads, or of all writes, from 0 to 1
   * @param nodes where its rows are: more than one if it is salted
   * @param value by column; null unless it was asked for and some client knows it
   * @param target the node for {@link Remedy#ISOLATE}, and otherwise null
   */
  public record HotKey(
      String group,
      long token,
      Access access,
      double perSecond,
      double share,
      List<String> nodes,
      @Nullable Map<String, String> value,
      Remedy remedy,
      @Nullable String target) {}

  /** What would take the load off a hot key's node. */
  public enum Remedy {
    /** Its node is not hot, or it is salted already. */
    NONE,
    /** Spread its rows over the nodes. */
    SALT,
    /** Pin it to a node of its own. */
    ISOLATE,
    /** It needs a node of its own, which the others are too few to spare. */
    ADD_NODE,
    /** Moving it cannot help: cache its reads, or give its writes a finer key. */
    CHANGE_CODE
  }
}
