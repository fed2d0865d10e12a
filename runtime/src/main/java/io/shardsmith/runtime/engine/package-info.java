/** Puts the runtime together, and runs each call from its route to its report. */
@NullMarked
package io.shardsmith.runtime.engine;

import org.jspecify.annotations.NullMarked;
