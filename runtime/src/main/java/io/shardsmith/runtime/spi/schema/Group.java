package io.shardsmith.runtime.spi.schema;

import java.util.List;

/**
 * Tables whose rows are placed together: equal key, same node.
 *
 * @param name the table at the root of the colocation chain
 */
public record Group(String name, List<SqlType> keyTypes) {
  /** A group whose keys are placed by their hash. */
  public static Group hashed(String name, SqlType... keyTypes) {
    return new Group(name, List.of(keyTypes));
  }

  /** Whether it holds an eventual index's entries, so that its keys are terms. */
  public boolean isOfEntries() {
    return name.startsWith("shardsmith_index_");
  }
}
