package io.shardsmith.runtime.placement;

import io.shardsmith.runtime.spi.schema.Group;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of a saltable group: the hash of the key, with its lowest byte replaced by that of the
 * hash of the row's id. A key is thus 256 neighbouring tokens, and to salt it is only to move some
 * of them. This is a stored format.
 */
final class SubKeys {
  static final long MASK = 0xff;

  private SubKeys() {}

  static long tokenOf(Group group, @Nullable Object[] keyAndId) {
    int split = group.keyParts();
    return (hash(group, keyAndId, 0, split) & ~MASK)
        | (hash(group, keyAndId, split, keyAndId.length) & MASK);
  }

  static long hashOfKey(Group group, @Nullable Object key) {
    return Tokens.hash(group, group.keyTypes(), key);
  }

  private static long hash(Group group, @Nullable Object[] parts, int from, int to) {
    return Tokens.hash(
        group,
        group.keyTypes().subList(from, to),
        to - from == 1 ? parts[from] : Arrays.copyOfRange(parts, from, to));
  }
}
