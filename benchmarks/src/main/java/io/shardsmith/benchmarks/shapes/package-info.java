/** Rows and keys of other shapes than the shop's, for any of the databases. */
@NullMarked
package io.shardsmith.benchmarks.shapes;

import org.jspecify.annotations.NullMarked;
