/** From key to token, and from token to owner. Nothing here does I/O. */
@NullMarked
package io.shardsmith.runtime.placement;

import org.jspecify.annotations.NullMarked;
