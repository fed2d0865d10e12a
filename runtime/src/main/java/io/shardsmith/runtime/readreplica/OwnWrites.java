package io.shardsmith.runtime.readreplica;

import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Route;
import io.shardsmith.runtime.spi.query.Select;
import io.shardsmith.runtime.spi.schema.Group;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * When this client last wrote each key. Keys share a fixed number of slots, so a collision only
 * sends a read to the primary.
 */
final class OwnWrites {
  private static final int SLOTS = 1 << 14;

  /** Times count from here, so that the later of two is the greater. */
  private final long origin = System.nanoTime();

  private final AtomicLongArray byKey = new AtomicLongArray(SLOTS);
  private final AtomicLong toUnknownKeys = new AtomicLong();
  private final AtomicLong toAnyKey = new AtomicLong();

  /** Notes that a write has ended. */
  void note(Route route) {
    long now = System.nanoTime() - origin;
    switch (route) {
      case Route.Key(Group group, Object key) ->
          byKey.accumulateAndGet(slot(group, key), now, Math::max);
      case Route.Keys keys ->
          keys.keys()
              .forEach(key -> byKey.accumulateAndGet(slot(keys.group(), key), now, Math::max));
      default -> toUnknownKeys.accumulateAndGet(now, Math::max);
    }
    toAnyKey.accumulateAndGet(now, Math::max);
  }

  /** The {@link System#nanoTime} of the last write that a read could see. */
  long lastFor(Select<?> select, Route route) {
    // A merge may go on to other keys than the route's.
    return origin
        + (route instanceof Route.Key(Group group, Object key) && select.merge() == null
            ? Math.max(byKey.get(slot(group, key)), toUnknownKeys.get())
            : toAnyKey.get());
  }

  /** The tokens of a ranged group may differ in any of their bits, so they are mixed. */
  private static int slot(Group group, @Nullable Object key) {
    return Math.floorMod(Long.hashCode(Tokens.of(group, key) * 0x9E3779B97F4A7C15L), SLOTS);
  }
}
