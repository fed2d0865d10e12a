package io.shardsmith.runtime.placement;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.KeyCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key's token: the XXH3 hash of its canonical bytes, or in a ranged group its {@linkplain
 * KeyOrder place in their order}. In a saltable group its lowest bits are a {@linkplain SubKeys
 * sub-key}. Rows store it, so it never changes.
 */
public final class Tokens {
  private static final Hasher64 XXH3 = Hashing.xxh3_64();

  private Tokens() {}

  public static long of(Group group, @Nullable Object key) {
    if (group.isRanged() && key != null) {
      return KeyOrder.tokenOf(group, key);
    }
    if (group.isSaltable() && key instanceof Object[] parts) {
      return SubKeys.tokenOf(group, parts);
    }
    return hash(group, group.keyTypes(), key);
  }

  /** The tokens of a key that is given without its sub-key: one, unless the group is saltable. */
  public static Range<Group> spanOf(Group group, @Nullable Object key) {
    return spanAround(group, group.isSaltable() ? SubKeys.hashOfKey(group, key) : of(group, key));
  }

  /** The tokens of the key that has this one. */
  public static Range<Group> spanAround(Group group, long token) {
    long subKeyBits = group.isSaltable() ? SubKeys.MASK : 0;
    return new Range<>(token & ~subKeyBits, token | subKeyBits, group);
  }

  static long hash(Group group, List<SqlType> types, @Nullable Object key) {
    if (key instanceof Long number && types.getFirst() == SqlType.BIGINT) {
      // The same hash without the bytes: the hasher reads little-endian, and keys are big-endian.
      return XXH3.hashLongToLong(Long.reverseBytes(number));
    }
    byte[] bytes = KeyCodec.encode(types, key);
    if (bytes == null && group.isOfEntries()) {
      // Null is no term, so any node can tell that no entry has it.
      return 0;
    }
    if (bytes == null) {
      throw new InvalidValueException("the shard key of " + group.name() + " is null");
    }
    return of(bytes);
  }

  public static long of(byte[] canonicalKey) {
    return XXH3.hashBytesToLong(canonicalKey);
  }
}
