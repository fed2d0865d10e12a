/** Messages and sagas. */
module io.shardsmith.messaging {
  requires transitive io.shardsmith.runtime;

  exports io.shardsmith.messaging;
  exports io.shardsmith.messaging.spi;
}
