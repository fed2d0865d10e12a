package io.shardsmith.messaging.spi;

/** One {@code @Message} record of the database {@code D}. */
public record MessageType<M, D>(
    String name, Codec<M> codec, KeyOf from, KeyOf to, int attempts, Handler<M, D> handler) {
  String kind() {
    return "message " + name;
  }
}
