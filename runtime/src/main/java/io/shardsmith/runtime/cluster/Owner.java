package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.catalog.Transfer;
import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import io.shardsmith.runtime.placement.Foreign;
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

  Owner(Node node, long epoch, List<Transfer> transfers) {
    this.node = node;
    this.epoch = epoch;
    List<Transfer> held = transfers.stream().filter(it -> it.stage().holdsForeignRows()).toList();
    held.stream()
        .collect(Collectors.groupingBy(Transfer::group))
        .forEach((group, ofGroup) -> foreignByGroup.put(group, foreignIn(ofGroup)));
    this.foreign = foreignIn(held);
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

  /**
   * Confirms, after a statement, that the node still owned what the statement was routed by. Under
   * a lease this costs no I/O. The caller must hold no upkeep connection.
   *
   * @throws StaleMapException if the statement's result does not count
   */
  public void confirm(Watch watch) {
    if (!node.leaseVouchesFor(epoch) && node.ask(watch).epoch() != epoch) {
      throw new StaleMapException(node.name());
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

  private static Foreign foreignIn(List<Transfer> transfers) {
    return new Foreign(transfers.stream().flatMap(it -> it.ranges().stream()).toList());
  }
}
