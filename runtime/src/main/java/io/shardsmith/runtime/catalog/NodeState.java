package io.shardsmith.runtime.catalog;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node's own row.
 *
 * @param instance tells this database from every other, apart from a copy of it
 * @param cluster null until it has joined one
 * @param epoch raised at every change to what it owns, or to {@code moving}
 * @param moving whether it takes part in a move, and so gives no leases
 * @param replicated the number of the last replicated write that it has applied
 */
public record NodeState(
    UUID instance, @Nullable UUID cluster, long epoch, boolean moving, long replicated) {}
