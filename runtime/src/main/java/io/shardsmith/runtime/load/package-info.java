/**
 * Finds the busiest nodes and keys of a client, and leaves them on the nodes for {@code status}.
 */
@NullMarked
package io.shardsmith.runtime.load;

import org.jspecify.annotations.NullMarked;
