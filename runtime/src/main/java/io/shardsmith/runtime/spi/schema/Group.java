package io.shardsmith.runtime.spi.schema;

import java.util.List;

/**
 * Tables whose rows are placed together: equal key, same node.
 *
 * @param name the table at the root of the colocation chain
 * @param isRanged whether its tokens are in the order of its keys, and not their hashes
 * @param scale the digits after the point of a ranged group's decimal key
 * @param splitPoints the keys at which a ranged group is divided when it is created, ascending
 * @param subKeyParts in a saltable group, how many of the key's last parts give the sub-key
 */
public record Group(
    String name,
    List<SqlType> keyTypes,
    boolean isRanged,
    int scale,
    List<Object> splitPoints,
    int subKeyParts) {
  /** A group whose keys are placed by their hash. */
  public static Group hashed(String name, SqlType... keyTypes) {
    return new Group(name, List.of(keyTypes), false, 0, List.of(), 0);
  }

  /** A group whose keys are placed in their order. */
  public static Group ranged(String name, Column key, Object... splitPoints) {
    return new Group(name, List.of(key.type()), true, key.scale(), List.of(splitPoints), 0);
  }

  /** This hashed group, made saltable. */
  public Group withSubKey(int parts) {
    return new Group(name, keyTypes, isRanged, scale, splitPoints, parts);
  }

  public boolean isSaltable() {
    return subKeyParts > 0;
  }

  /** How many parts a key has without those of its sub-key. */
  public int keyParts() {
    return keyTypes.size() - subKeyParts;
  }

  /** Whether it holds an eventual index's entries, so that its keys are terms. */
  public boolean isOfEntries() {
    return name.startsWith("shardsmith_index_");
  }
}
