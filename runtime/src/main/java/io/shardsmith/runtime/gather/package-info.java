/** Reads from the nodes of a route: in parallel, fenced, and within the call's limits. */
@NullMarked
package io.shardsmith.runtime.gather;

import org.jspecify.annotations.NullMarked;
