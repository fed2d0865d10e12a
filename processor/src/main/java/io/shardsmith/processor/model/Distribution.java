package io.shardsmith.processor.model;

import java.util.List;
import java.util.Optional;

/** Where a table's rows live. */
public sealed interface Distribution {

  /**
   * Each row is on the node that owns its key.
   *
   * @param group the name of the table at the root of the colocation chain
   * @param key this table's key columns; they match the group's other keys by position
   * @param routedId the id that holds its row's token, if there is one
   */
  record Sharded(String group, List<Column> key, Optional<Column> routedId)
      implements Distribution {
    public Sharded {
      key = List.copyOf(key);
    }

    public Sharded(String group, List<Column> key) {
      this(group, key, Optional.empty());
    }
  }

  /** Every node has every row. */
  record Replicated() implements Distribution {}
}
