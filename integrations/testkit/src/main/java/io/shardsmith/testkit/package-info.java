/**
 * Throwaway clusters for an application's tests. Start with {@link
 * io.shardsmith.testkit.ShardedTest}.
 */
@NullMarked
package io.shardsmith.testkit;

import org.jspecify.annotations.NullMarked;
