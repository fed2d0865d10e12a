/** The nodes, who owns which tokens, and the leases that let a call trust that. */
@NullMarked
package io.shardsmith.runtime.cluster;

import org.jspecify.annotations.NullMarked;
