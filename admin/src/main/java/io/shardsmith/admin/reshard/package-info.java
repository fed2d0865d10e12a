/** Turns a change into a plan for a live cluster, and has the mover carry it out. */
@NullMarked
package io.shardsmith.admin.reshard;

import org.jspecify.annotations.NullMarked;
