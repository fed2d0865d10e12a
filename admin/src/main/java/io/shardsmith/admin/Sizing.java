package io.shardsmith.admin;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * How many nodes some data needs. It is arithmetic, and needs no database.
 *
 * {@snippet :
 * Sizing sizing = Sizing.of(500_000_000, 10 << 10, 500L << 30, 70).withLargestKey(34);
 * sizing.nodes();              // 14
 * sizing.largestKey().fit();   // NO_NODE
 * }
 *
 * @param usableBytes what one node holds when it is as full as it may be
 * @param bytesPerNode the data on each node, if it is spread evenly
 * @param requestsWithoutKey what one query costs that does not name its key
 */
public record Sizing(
    long totalBytes,
    long nodeBytes,
    long usableBytes,
    long nodes,
    long bytesPerNode,
    long requestsWithoutKey,
    @Nullable LargestKey largestKey) {

  /**
   * All rows of one key are on one node, however many nodes there are.
   *
   * @param timesNode its bytes over those of a whole node
   * @param bytesOnItsNode with an even share of the other keys
   */
  public record LargestKey(long bytes, double timesNode, long bytesOnItsNode, Fit fit) {}

  /** Where a key fits. */
  public enum Fit {
    /** Beside its node's share of the other keys. */
    ANY_NODE,
    /** Only on a node that holds less than its share of the others. */
    OWN_NODE,
    /** Only by filling a node of its own past the limit. */
    OVERFULL_NODE,
    /** Nowhere, so more nodes do not help. */
    NO_NODE
  }

  /**
   * Sizes a cluster.
   *
   * @param rowBytes the mean size of a row, with its indexes
   * @param fillPercent how full a node may be
   */
  public static Sizing of(long rows, long rowBytes, long nodeBytes, double fillPercent) {
    require(rows > 0, "there must be at least one row");
    require(rowBytes > 0, "the row size must be at least one byte");
    require(nodeBytes > 0, "the node size must be at least one byte");
    require(rows <= Long.MAX_VALUE / rowBytes, "the total is over 8 EB, the most that is counted");
    long usable = share(nodeBytes, fillPercent, "the fill");
    require(rowBytes <= usable, "one row is larger than a node may hold; check the units");
    long total = rows * rowBytes;
    long nodes = Math.ceilDiv(total, usable);
    return new Sizing(total, nodeBytes, usable, nodes, Math.ceilDiv(total, nodes), nodes, null);
  }

  /** The same, with one key that has this percentage of the data. */
  public Sizing withLargestKey(double percent) {
    long bytes = share(totalBytes, percent, "the largest key");
    long withOthers = bytes + Math.ceilDiv(totalBytes - bytes, nodes);
    var key =
        new LargestKey(
            bytes, (double) bytes / (double) nodeBytes, withOthers, fit(bytes, withOthers));
    return new Sizing(
        totalBytes, nodeBytes, usableBytes, nodes, bytesPerNode, requestsWithoutKey, key);
  }

  private Fit fit(long alone, long withOthers) {
    if (alone > usableBytes) {
      return alone > nodeBytes ? Fit.NO_NODE : Fit.OVERFULL_NODE;
    }
    return withOthers > usableBytes ? Fit.OWN_NODE : Fit.ANY_NODE;
  }

  /** In decimal, so that 70% of 500 GB is 350 GB to the byte. */
  private static long share(long bytes, double percent, String what) {
    require(percent > 0 && percent <= 100, what + " must be above 0% and at most 100%");
    return BigDecimal.valueOf(percent)
        .movePointLeft(2)
        .multiply(BigDecimal.valueOf(bytes))
        .setScale(0, RoundingMode.FLOOR)
        .longValueExact();
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
