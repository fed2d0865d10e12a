/**
 * Adds a caller's jOOQ condition and sort fields to a checked query.
 *
 * <p>jOOQ only builds them. Their SQL is written here, from the parts that are known to look at
 * nothing but the current row, so no other part can reach a database.
 */
@NullMarked
package io.shardsmith.jooq;

import org.jspecify.annotations.NullMarked;
