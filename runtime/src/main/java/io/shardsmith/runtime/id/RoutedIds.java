package io.shardsmith.runtime.id;

import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A version 8 UUID whose 122 free bits are its row's token, then a 64-bit id. The token never
 * changes, so the id finds its row on any layout. This is a stored format.
 */
public final class RoutedIds {
  private static final int VERSION = 8;
  private static final int VARIANT = 2;

  private RoutedIds() {}

  public static UUID of(long token, long id) {
    long high = (token & ~0xffffL) | VERSION << 12 | ((token & 0xffffL) >>> 4);
    long low = (long) VARIANT << 62 | (token & 0xfL) << Block.ID_BITS | id;
    return new UUID(high, low);
  }

  /** The token in an id; none if no row could have that id. */
  public static OptionalLong tokenOf(@Nullable UUID id) {
    if (id == null || id.version() != VERSION || id.variant() != VARIANT) {
      return OptionalLong.empty();
    }
    long high = id.getMostSignificantBits();
    long lastFour = (id.getLeastSignificantBits() >>> Block.ID_BITS) & 0xfL;
    return OptionalLong.of((high & ~0xffffL) | (high & 0xfffL) << 4 | lastFour);
  }
}
