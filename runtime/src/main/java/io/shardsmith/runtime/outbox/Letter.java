package io.shardsmith.runtime.outbox;

import static java.util.Objects.requireNonNull;

import io.shardsmith.runtime.placement.Tokens;
import io.shardsmith.runtime.spi.schema.SqlType;
import io.shardsmith.runtime.value.KeyCodec;
import java.util.List;
import java.util.UUID;

/**
 * A row of the outbox.
 *
 * @param lane shared by the letters that must arrive in the order in which they were sent
 * @param kind picks the receiver
 * @param sentAt microseconds since 1970, by a node's clock
 * @param attempts how often its receiver has refused it
 */
@SuppressWarnings("ArrayRecordComponent") // Letters are told apart by id, and never compared whole.
public record Letter(
    UUID id,
    Place from,
    Place to,
    long lane,
    String kind,
    byte[] payload,
    long sentAt,
    int attempts,
    boolean parked) {
  /** What a letter becomes when it is dropped. It is still delivered, and does nothing. */
  public static final String DROPPED = "dropped";

  private static final long NOW = Long.MAX_VALUE;

  /** A letter that follows the earlier ones between the same two places. */
  public static Letter inOrder(Place from, Place to, String kind, byte[] payload) {
    List<SqlType> types = List.of(SqlType.TEXT, SqlType.BIGINT, SqlType.TEXT, SqlType.BIGINT);
    Object[] pair = {from.group(), from.token(), to.group(), to.token()};
    long lane = Tokens.of(requireNonNull(KeyCodec.encode(types, pair)));
    return new Letter(UUID.randomUUID(), from, to, lane, kind, payload, NOW, 0, false);
  }

  /** A letter that waits for no other, and holds none back. */
  public static Letter alone(Place from, Place to, String kind, byte[] payload) {
    UUID id = UUID.randomUUID();
    return new Letter(id, from, to, laneOf(id), kind, payload, NOW, 0, false);
  }

  /** The same letter, as old as the one that it continues. */
  public Letter since(long micros) {
    return new Letter(id, from, to, lane, kind, payload, micros, attempts, parked);
  }

  boolean isAlone() {
    return lane == laneOf(id);
  }

  private static long laneOf(UUID id) {
    return id.getMostSignificantBits() ^ id.getLeastSignificantBits();
  }
}
