/** What the framework integrations share. */
module io.shardsmith.framework {
  requires transitive io.shardsmith.runtime;

  exports io.shardsmith.framework;

  uses io.shardsmith.framework.DatabaseCustomizer;
}
