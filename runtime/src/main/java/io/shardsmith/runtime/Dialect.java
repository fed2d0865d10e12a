package io.shardsmith.runtime;

/** The kind of database that a cluster's nodes are. It is read from them, never declared. */
public enum Dialect {
  POSTGRESQL,
  MARIADB,
  H2
}
