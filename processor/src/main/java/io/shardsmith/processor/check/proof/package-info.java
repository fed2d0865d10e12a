/**
 * Proves which nodes a statement needs. The proof is about keys, never about today's layout.
 *
 * <p>{@link Facts} derives the equalities that hold of every row that can matter, and {@link Uses}
 * carries them to each use of a sharded table. If they tie every use to one value, one node has all
 * that matters. Otherwise {@link Partitioning} picks a table that every result row comes from, and
 * ties the others to its key: then each node computes its own part of the result, and {@link
 * Bounds} says which keys can have a part.
 */
@NullMarked
package io.shardsmith.processor.check.proof;

import org.jspecify.annotations.NullMarked;
