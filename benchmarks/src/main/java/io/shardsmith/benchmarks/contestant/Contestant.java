package io.shardsmith.benchmarks.contestant;

import io.shardsmith.benchmarks.shop.Order;
import io.shardsmith.benchmarks.shop.OrderLine;
import io.shardsmith.benchmarks.shop.Queries;
import io.shardsmith.benchmarks.shop.Rows;
import java.util.List;

/** One way of using the sharded shop. */
public interface Contestant {
  String name();

  Queries queries();

  /** Inserts an order and a line, and charges the customer, in one transaction. */
  void checkOut(Order order, OrderLine line);

  /** Moves a cent from one customer's total to a later one's on another node, all or nothing. */
  void transfer(long payer);

  /** The 20 orders that follow the first {@link Rows#DEPTH}, found from the last of those. */
  List<Order> pageByCursor();

  /** Forgets whatever it has learnt about where rows are. */
  default void forget() {}
}
