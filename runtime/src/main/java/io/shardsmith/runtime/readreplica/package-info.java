/** Reads from the nodes' read replicas, within a bound on staleness. */
@NullMarked
package io.shardsmith.runtime.readreplica;

import org.jspecify.annotations.NullMarked;
