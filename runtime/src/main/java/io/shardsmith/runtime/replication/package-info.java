/** Replicated tables: a write is logged on the catalog, and each node replays the log in order. */
@NullMarked
package io.shardsmith.runtime.replication;

import org.jspecify.annotations.NullMarked;
