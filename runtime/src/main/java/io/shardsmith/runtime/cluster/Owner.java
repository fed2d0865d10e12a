package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.catalog.MapStore;
import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Foreign;
import io.shardsmith.runtime.spi.query.Fragment;
import io.shardsmith.runtime.spi.schema.SqlType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node, with what it reported at one epoch. Two are equal if node and epoch are. */
public final class Owner {
  public static final Comparator<Owner> IN_NODE_ORDER =
      Comparator.comparingInt(owner -> owner.node().number());

  private final Node node;
  private final long epoch;
  private final Map<String, Foreign> foreignByGroup = new HashMap<>();
  private final Foreign foreign;

  Owner(Node node, MapStore.Report report) {
    this(node, report.epoch(), report.transfers());
  }

  private Owner(Node node, long epoch, List<Transfer> transfers) {
    this.node = node;
    this.epoch = epoch;
    List<Transfer> held = transfers.stream().filter(it -> it.stage().holdsForeignRows()).toList();
    held.stream()
        .collect(Collectors.groupingBy(Transfer::group))
        .forEach((group, ofGroup) -> foreignByGroup.put(group, foreignIn(ofGroup)));
    this.foreign = foreignIn(held);
  }

  /** For a node that has made no report. It confirms nothing. */
  static Owner unknown(Node node) {
    return new Owner(node, -1, List.of());
  }

  public Node node() {
    return node;
  }

  public long epoch() {
    return epoch;
  }

  /** Where it holds rows of a group that are not its own. */
  public Foreign foreign(String group) {
    return foreignByGroup.getOrDefault(group, Foreign.NONE);
  }

  /** The same, for all groups together. */
  public Foreign foreign() {
    return foreign;
  }

  /** The SQL condition that a row of a system table with rows of many groups is the node's own. */
  public Fragment ownsRowOf(String table) {
    return out -> {
      out.text("1 = 1");
      foreignByGroup.forEach((group, ranges) ->
          out.text(" and (group_name <> ?")
              .argument(SqlType.TEXT, group)
              .text(" or " + ranges.isOwn(table) + ")"));
    };
  }

  /**
   * Confirms, after a statement, that the node still owned what the statement was routed by. Under
   * a lease this costs no I/O. The caller must hold no upkeep connection.
   *
   * @throws StaleMapException if the statement's result does not count
   */
  public void confirm(Watch watch) {
    require(node.stateSince(epoch, watch).epoch() == epoch);
  }

  /** As {@link #confirm}, for statements on single keys, which gains and copies do not touch. */
  public void confirmNoLoss(Watch watch) {
    require(node.stateSince(epoch, watch).lostAt() <= epoch);
  }

  /** As {@link #confirmNoLoss}, for one key, which the loss of other keys does not touch. */
  public void confirmKey(String group, long token, Watch watch) {
    if (node.stateSince(epoch, watch).lostAt() > epoch) {
      MapStore.Report now = node.readReport(watch);
      // With a gain, the key may have left and come back.
      require(
          now.state().gainedAt() <= epoch
              && now.ranges().getOrDefault(group, List.of()).stream()
                  .anyMatch(range -> range.contains(token))
              && now.transfers().stream()
                  .noneMatch(it -> it.stage() == Transfer.Stage.FROZEN && it.covers(group, token)));
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Owner owner && node.equals(owner.node) && epoch == owner.epoch;
  }

  @Override
  public int hashCode() {
    return node.number();
  }

  private void require(boolean stands) {
    if (!stands) {
      throw new StaleMapException(node.name());
    }
  }

  private static Foreign foreignIn(List<Transfer> transfers) {
    return new Foreign(transfers.stream().flatMap(it -> it.ranges().stream()).toList());
  }
}
