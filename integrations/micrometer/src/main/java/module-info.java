/** Metrics and observations, with Micrometer. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // As Micrometer ships.
module io.shardsmith.micrometer {
  requires transitive io.shardsmith.runtime;
  requires transitive micrometer.commons;
  requires transitive micrometer.core;
  requires transitive micrometer.observation;

  exports io.shardsmith.micrometer;
}
