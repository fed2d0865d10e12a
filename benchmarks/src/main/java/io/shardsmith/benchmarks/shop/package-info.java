/** The benchmark's model, its rows, and the calls that every contestant answers. */
@NullMarked
package io.shardsmith.benchmarks.shop;

import org.jspecify.annotations.NullMarked;
