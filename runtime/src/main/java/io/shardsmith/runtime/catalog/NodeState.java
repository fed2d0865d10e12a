package io.shardsmith.runtime.catalog;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node's own row.
 *
 * @param instance tells this database from every other, apart from a copy of it
 * @param cluster null until it has joined one
 * @param epoch raised at every change to what it owns, to its part in a move, or to its members
 * @param lostAt the epoch at which it last froze tokens or gave them up
 * @param gainedAt the epoch at which it last took tokens
 * @param moving whether it takes part in a move, and so gives no leases
 * @param replicated the number of the last replicated write that it has applied
 * @param adopted whether it was a plain database once, so that it takes only signed writes for ours
 */
public record NodeState(
    UUID instance,
    @Nullable UUID cluster,
    long epoch,
    long lostAt,
    long gainedAt,
    boolean moving,
    long replicated,
    boolean adopted,
    long membersVersion) {}
