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
   * @param subKeyParts in a saltable group, how many of the key's last columns give the sub-key.
   *     Rows are together only if these are equal too, so every proof takes them as part of the key
   */
  record Sharded(
      String group,
      List<Column> key,
      Optional<Column> routedId,
      Optional<Ranged> ranged,
      int subKeyParts)
      implements Distribution {
    public Sharded {
      key = List.copyOf(key);
    }

    public Sharded(String group, List<Column> key) {
      this(group, key, Optional.empty(), Optional.empty(), 0);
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
