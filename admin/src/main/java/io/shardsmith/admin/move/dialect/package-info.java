/** The SQL of a move, which differs between databases. It knows nothing of the protocol's order. */
@NullMarked
package io.shardsmith.admin.move.dialect;

import org.jspecify.annotations.NullMarked;
