package io.shardsmith.tests.random;

import java.util.List;

/** A whole nested query, whose first {@code keyParts} outputs pass for the shard key. */
record Relation(String sql, List<Expr> outputs, int keyParts) {
  Source as(String text, String alias, int group) {
    return Source.over(text, alias, group, outputs, keyParts);
  }
}
