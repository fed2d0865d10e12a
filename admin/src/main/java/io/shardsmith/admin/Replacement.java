package io.shardsmith.admin;

/**
 * A node's change of database.
 *
 * @param from its address before, without credentials or options
 * @param needsRepair whether the new database is an older copy, which is refused until {@link
 *     Admin#repair} has reconciled it
 */
public record Replacement(String node, String from, String to, boolean needsRepair) {}
