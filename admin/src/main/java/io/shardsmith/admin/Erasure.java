package io.shardsmith.admin;

import java.util.Map;

/**
 * What erasing a key removed, or would remove.
 *
 * @param rows how many, for each table of the key's group
 * @param indexEntries how many, for each global index on those tables
 * @param messages the undelivered messages from the key and to it
 */
public record Erasure(Map<String, Long> rows, Map<String, Long> indexEntries, long messages) {}
