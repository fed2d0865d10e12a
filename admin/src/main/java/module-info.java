/** Inspects, checks and changes a live cluster. */
@SuppressWarnings("requires-automatic") // Flyway and the driver have no module descriptors.
module io.shardsmith.admin {
  requires com.dynatrace.hash4j;
  requires com.google.gson;
  requires flyway.core;
  requires flyway.database.postgresql;
  requires static info.picocli;
  requires java.compiler;
  requires java.logging;
  requires static org.postgresql.jdbc;
  requires transitive io.shardsmith.runtime;

  exports io.shardsmith.admin;
}
