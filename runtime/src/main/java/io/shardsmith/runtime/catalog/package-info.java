/** What Shardsmith stores in each node about the cluster, and what the node says of its schema. */
@NullMarked
package io.shardsmith.runtime.catalog;

import org.jspecify.annotations.NullMarked;
