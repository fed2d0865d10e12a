/** Shardsmith, hand-routed JDBC and ShardingSphere-JDBC, on the same pools. */
@NullMarked
package io.shardsmith.benchmarks.contestant;

import org.jspecify.annotations.NullMarked;
