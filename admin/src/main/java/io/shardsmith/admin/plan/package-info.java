/** Works out which node should own which tokens. Nothing here does I/O. */
@NullMarked
package io.shardsmith.admin.plan;

import org.jspecify.annotations.NullMarked;
