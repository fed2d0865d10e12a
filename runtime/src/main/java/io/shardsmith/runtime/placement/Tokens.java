package io.shardsmith.runtime.placement;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.spi.schema.Group;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.KeyCodec;
import org.jspecify.annotations.Nullable;

/**
 * A key's token: the XXH3 hash of its canonical bytes, or in a ranged group its {@linkplain
 * KeyOrder place in their order}. Rows store it, so it never changes.
 */
public final class Tokens {
  private static final Hasher64 XXH3 = Hashing.xxh3_64();

  private Tokens() {}

  public static long of(Group group, @Nullable Object key) {
    if (group.isRanged() && key != null) {
      return KeyOrder.tokenOf(group, key);
    }
    if (key instanceof Long number && group.keyTypes().getFirst() == SqlType.BIGINT) {
      // The same hash without the bytes: the hasher reads little-endian, and keys are big-endian.
      return XXH3.hashLongToLong(Long.reverseBytes(number));
    }
    byte[] bytes = KeyCodec.encode(group.keyTypes(), key);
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
