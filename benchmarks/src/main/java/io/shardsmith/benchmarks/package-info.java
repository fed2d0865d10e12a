/** Times the contestants on each workload, in turns, and prints a table. */
@NullMarked
package io.shardsmith.benchmarks;

import org.jspecify.annotations.NullMarked;
