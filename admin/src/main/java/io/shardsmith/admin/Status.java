package io.shardsmith.admin;

import io.shardsmith.runtime.Dialect;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the cluster holds, and where. */
public record Status(
    Dialect dialect,
    List<NodeStatus> nodes,
    List<TableStatus> tables,
    PlacementStatus placement,
    List<IndexStatus> indexes,
    OutboxStatus outbox,
    Load load) {
  /**
   * A node.
   *
   * @param size of the model's sharded tables
   * @param replicatedLag the entries of the replicated tables' log that it has yet to apply
   */
  public record NodeStatus(
      String name,
      String address,
      boolean catalog,
      long epoch,
      Size size,
      long replicatedLag,
      List<TokenRange> ranges) {}

  /** Tokens that a node owns, with both ends included. */
  public record TokenRange(String group, long first, long last) {
    /** Its part of all tokens, from 0 to 1. */
    public double share() {
      return ((double) last - (double) first + 1) / 0x1p64;
    }
  }

  /**
   * A table.
   *
   * @param group null for a replicated table
   * @param size over all nodes; for a replicated table, of the catalog's copy
   * @param skew the rows of the fullest node over the mean, so 1 is even
   */
  public record TableStatus(
      String name, @Nullable String group, Size size, double skew, Map<String, Size> byNode) {}

  /**
   * A global index.
   *
   * @param size of its entries
   * @param rowsFilled how many of the table's rows an unfinished build has been through
   */
  public record IndexStatus(
      String name,
      String table,
      List<String> columns,
      boolean unique,
      IndexState state,
      Size size,
      long rowsFilled) {}

  /** Only a ready index is used by lookups. */
  public enum IndexState {
    BUILDING,
    READY,
    DROPPING
  }

  /**
   * An amount of data.
   *
   * @param estimated whether the rows were too many to count, and are the database's estimate
   * @param bytes on disk with local indexes, as the database last measured them
   */
  public record Size(long rows, boolean estimated, long bytes) {
    public static final Size ZERO = new Size(0, false, 0);

    public Size plus(Size other) {
      return new Size(rows + other.rows, estimated || other.estimated, bytes + other.bytes);
    }
  }
}
