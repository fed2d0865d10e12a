/** Dynamic filters and sorts, built with jOOQ. */
module io.shardsmith.jooq {
  requires transitive io.shardsmith.runtime;
  requires transitive org.jooq;

  exports io.shardsmith.jooq;
}
