/** Inspects, checks and changes a live cluster. */
module io.shardsmith.admin {
  requires com.google.gson;
  requires static info.picocli;
  requires java.logging;
  requires transitive io.shardsmith.runtime;

  exports io.shardsmith.admin;
}
