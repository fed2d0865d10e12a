package io.shardsmith.runtime.outbox;

import io.shardsmith.runtime.cluster.Owner;
import io.shardsmith.runtime.cluster.ShardMap;

/** One key of a group, as far as placement can tell. */
public record Place(String group, long token) {
  /** The node that owns it. */
  public Owner ownerIn(ShardMap map) {
    return map.group(group).ownerOf(token);
  }
}
