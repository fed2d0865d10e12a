/** What applications and generated code call. */
// The admin and messaging modules are compiled after this one, and H2 has no module descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module io.shardsmith.runtime {
  requires com.dynatrace.hash4j;
  requires com.zaxxer.hikari;
  requires static com.github.benmanes.caffeine;
  requires static com.h2database;
  requires transitive java.sql;
  requires transitive org.jspecify;

  exports io.shardsmith.runtime;
  exports io.shardsmith.runtime.spi;
  exports io.shardsmith.runtime.spi.merge;
  exports io.shardsmith.runtime.spi.query;
  exports io.shardsmith.runtime.spi.result;
  exports io.shardsmith.runtime.spi.schema;
  exports io.shardsmith.runtime.catalog to
      io.shardsmith.admin;
  exports io.shardsmith.runtime.cluster to
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.index to
      io.shardsmith.admin;
  exports io.shardsmith.runtime.jdbc to
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.load to
      io.shardsmith.admin;
  exports io.shardsmith.runtime.placement to
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.replication to
      io.shardsmith.admin;
  exports io.shardsmith.runtime.transaction to
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.value to
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.vendor to
      com.h2database,
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.engine to
      io.shardsmith.admin,
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.route to
      io.shardsmith.messaging;
  exports io.shardsmith.runtime.eventual to
      io.shardsmith.admin;
  exports io.shardsmith.runtime.outbox to
      io.shardsmith.admin,
      io.shardsmith.messaging;
}
