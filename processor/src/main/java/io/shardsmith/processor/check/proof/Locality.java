package io.shardsmith.processor.check.proof;

import io.shardsmith.processor.model.Finding;
import io.shardsmith.processor.model.query.Route;
import java.util.List;
import java.util.Set;

/** How the result of a query relates to what it gives when it runs on single nodes. */
public sealed interface Locality {

  /** A query that one database would answer rightly if it had only the keys of a route. */
  sealed interface Routed extends Locality {
    Route route();
  }

  /** The route has one node, which gives the whole result. */
  record OneNode(Route route) implements Routed {}

  /**
   * Each node gives the rows of its own keys, and together they are the result, in no order.
   *
   * @param keyColumns for each part of the key, the result columns that show it
   */
  record Partitioned(Route route, List<Set<Integer>> keyColumns) implements Routed {}

  /** The rows of several nodes must be brought together, for the reason given. */
  record Gathered(Route route, Finding reason) implements Routed {}

  /** It combines rows that are not proved to be on the same node. */
  record Split(Finding reason) implements Locality {}
}
