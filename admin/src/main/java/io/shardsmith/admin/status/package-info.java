/** Gathers what the cluster holds, without changing it. */
@NullMarked
package io.shardsmith.admin.status;

import org.jspecify.annotations.NullMarked;
