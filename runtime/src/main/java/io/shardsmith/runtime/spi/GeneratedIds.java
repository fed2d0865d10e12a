package io.shardsmith.runtime.spi;

import io.shardsmith.runtime.InvalidValueException;
import io.shardsmith.runtime.id.RoutedIds;
import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.query.Shards;
import io.shardsmith.runtime.spi.schema.Group;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes and checks the values of {@code @GeneratedId} components. */
public final class GeneratedIds {
  private static final UUID NIL = new UUID(0, 0);

  private GeneratedIds() {}

  /** Whether a stored id is still to be generated. */
  public static boolean isUnset(@Nullable Object id) {
    return id == null || id.equals(0L) || id.equals(NIL);
  }

  /** A version 7 UUID. The clock only orders it: 74 random bits keep it unique. */
  public static UUID timeOrdered() {
    UUID random = UUID.randomUUID();
    long high =
        System.currentTimeMillis() << 16 | 0x7000 | (random.getMostSignificantBits() & 0xfff);
    return new UUID(high, random.getLeastSignificantBits());
  }

  /** A routed id for a row with this shard key. */
  public static UUID routed(Shards shards, String method, Group group, @Nullable Object key) {
    try {
      return RoutedIds.of(Tokens.of(group, key), shards.nextId(method));
    } catch (InvalidValueException e) {
      throw e.initMethod(method);
    }
  }

  /** Returns the id, or throws if a query by it would not be sent to this key's node. */
  public static @Nullable UUID requireRouted(Group group, @Nullable Object key, @Nullable UUID id) {
    if (!RoutedIds.tokenOf(id).equals(OptionalLong.of(Tokens.of(group, key)))) {
      throw new InvalidValueException(
          "the routed id was not generated for this shard key; to give a row another key, delete it"
              + " and insert it without its id");
    }
    return id;
  }
}
