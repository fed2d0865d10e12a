package io.shardsmith.runtime.cluster;

import io.shardsmith.runtime.jdbc.StaleMapException;
import io.shardsmith.runtime.jdbc.Watch;
import java.util.Comparator;

/** A node, with the epoch at which it reported what it owns. */
public record Owner(Node node, long epoch) {
  public static final Comparator<Owner> IN_NODE_ORDER =
      Comparator.comparingInt(owner -> owner.node().number());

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
}
