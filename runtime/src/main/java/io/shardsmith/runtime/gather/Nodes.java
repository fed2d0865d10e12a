package io.shardsmith.runtime.gather;

import io.shardsmith.runtime.Dialect;
import io.shardsmith.runtime.jdbc.Cursor;
import io.shardsmith.runtime.jdbc.CursorReader;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.Sql;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that one attempt at a read was routed to.
 *
 * <p>If a node turns out not to own what it was asked for, a method here throws and the whole read
 * starts again with other nodes. So a merge keeps no state between attempts, and catches nothing.
 */
public interface Nodes {
  Dialect dialect();

  /** How many nodes the route came to. For an empty route, one stands in. */
  int count();

  /**
   * Runs a statement on each node in parallel, with narrowed lists cut to that node's keys, and
   * returns what {@code reader} made of each result. The order is the same for every statement of
   * the attempt, except that a partial read leaves out the nodes that it lost.
   */
  <R> List<R> gather(Sql sql, @Nullable Object[] arguments, CursorReader<R> reader);

  /** As {@link #gather}, but returns cursors that fetch as they go. The caller closes them. */
  List<Cursor> open(Sql sql, @Nullable Object[] arguments);

  /**
   * Runs a statement that needs no sharded row on one node, whose replicated tables are up to date.
   * It does not wait for the connections that open cursors hold.
   */
  <R> R onAnyNode(Sql sql, @Nullable Object[] arguments, CursorReader<R> reader);

  /** As {@link #gather}, with arguments for each node by its position in that order, from 0. */
  <R> List<R> gatherEach(
      Sql sql, IntFunction<@Nullable Object[]> argumentsOfNode, CursorReader<R> reader);

  /** The nodes of another route, for the same attempt. */
  Nodes along(Route route);

  /** Counts rows that are kept in memory, and throws once they pass the call's limit. */
  void countGathered(int rows);
}
