package io.shardsmith.runtime;

/** How a call finds its nodes. */
public enum RouteKind {
  /** Reads only replicated tables, on any one node. */
  ANY,
  /** Visits the node of one shard key. */
  KEY,
  /** Visits the nodes of several shard keys. */
  KEYS,
  /** Visits the nodes of every sub-key of saltable keys: one for each key that is not salted. */
  SUB_KEYS,
  /** Visits the nodes whose ranges overlap the bounds on a range-placed key. */
  RANGE,
  /** Asks a global index, then visits the nodes that it names. */
  INDEX,
  /** Visits every node. */
  SCATTER,
  /** Writes a replicated table, on every node. */
  REPLICATE
}
