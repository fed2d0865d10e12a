package io.shardsmith.processor.model.query;

/** What a method's annotations let it do. */
public enum Allowance {
  /** It may visit every shard. */
  SCATTER_GATHER,
  /** It may also move rows between nodes. */
  CROSS_SHARD_JOIN,
  /** It may read through an eventual index. */
  EVENTUAL
}
