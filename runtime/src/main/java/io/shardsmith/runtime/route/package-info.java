/** Turns a call's route into the nodes to visit, and binds its transaction. */
@NullMarked
package io.shardsmith.runtime.route;

import org.jspecify.annotations.NullMarked;
