/** Brings a node back after a failover or a restore. */
@NullMarked
package io.shardsmith.admin.recovery;

import org.jspecify.annotations.NullMarked;
