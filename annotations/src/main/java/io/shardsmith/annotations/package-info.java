/**
 * What users write on their entities and repositories. Start at {@link
 * io.shardsmith.annotations.ShardedDatabase}.
 */
package io.shardsmith.annotations;
