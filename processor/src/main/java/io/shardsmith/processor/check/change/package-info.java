/** Checks that a write keeps keys, global indexes and the copies of replicated tables right. */
@NullMarked
package io.shardsmith.processor.check.change;

import org.jspecify.annotations.NullMarked;
