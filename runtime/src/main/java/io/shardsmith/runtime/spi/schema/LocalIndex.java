package io.shardsmith.runtime.spi.schema;

/**
 * An index that each node keeps for its own rows. Start-up refuses a node that lacks a unique one,
 * since it would accept rows that the model forbids.
 */
public record LocalIndex(String name, Table table, boolean unique, Ddl ddl) {}
