/** What applications and generated code call. */
module io.shardsmith.runtime {
  requires com.dynatrace.hash4j;
  requires com.zaxxer.hikari;
  requires static com.github.benmanes.caffeine;
  requires transitive java.sql;
  requires transitive org.jspecify;

  exports io.shardsmith.runtime;
  exports io.shardsmith.runtime.spi;
  exports io.shardsmith.runtime.spi.merge;
  exports io.shardsmith.runtime.spi.query;
  exports io.shardsmith.runtime.spi.result;
  exports io.shardsmith.runtime.spi.schema;
}
