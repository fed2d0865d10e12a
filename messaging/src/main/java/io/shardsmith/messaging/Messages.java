package io.shardsmith.messaging;

import io.shardsmith.runtime.CrossShardException;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.Lag;

/**
 * Sends one kind of {@code @Message}.
 *
 * {@snippet :
 * shop.useTransaction(() -> {
 *   shop.orders().add(order);
 *   shop.sold().send(new Sold(order.customerId(), order.sellerId(), order.total()));
 * });
 * }
 *
 * <p>Messages of all kinds from one key to another arrive in the order in which they were sent.
 */
public interface Messages<M> {
  /**
   * Stores a message on its sender's key, in the caller's transaction if there is one. It is
   * delivered if and only if that commits.
   *
   * @throws CrossShardException if the transaction is bound to another key than the sender's
   * @throws InvalidValueException if a component is null and not nullable, or the message is larger
   *     than 64 KiB
   */
  void send(M message);

  /** How many of this kind wait, and for how long. It asks every node. */
  Lag lag();
}
