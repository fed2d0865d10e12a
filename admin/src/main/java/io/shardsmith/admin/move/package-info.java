/** Moves token ranges between nodes while applications run, and adds and removes nodes. */
@NullMarked
package io.shardsmith.admin.move;

import org.jspecify.annotations.NullMarked;
