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
   * @param ranged present if the group is placed by range, and not by hash
   */
  record Sharded(String group, List<Column> key, Optional<Column> routedId, Optional<Ranged> ranged)
      implements Distribution {
    public Sharded {
      key = List.copyOf(key);
    }

    public Sharded(String group, List<Column> key) {
      this(group, key, Optional.empty(), Optional.empty());
    }
  }

  /**
   * Placement in the order of the keys.
   *
   * @param splitPoints ascending; each a {@code Long}, a {@code BigDecimal}, a date or a time
   */
  record Ranged(List<Object> splitPoints) {}

  /** Every node has every row. */
  record Replicated() implements Distribution {}
}
