/** Exports and erases all that a cluster holds for one key. */
@NullMarked
package io.shardsmith.admin.tenant;

import org.jspecify.annotations.NullMarked;
