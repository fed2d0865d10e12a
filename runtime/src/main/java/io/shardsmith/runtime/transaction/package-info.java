/** Calls, the transactions that they run in, and the fence around each statement. */
@NullMarked
package io.shardsmith.runtime.transaction;

import org.jspecify.annotations.NullMarked;
