/** Matches the columns of a statement's result to the type that its method returns. */
@NullMarked
package io.shardsmith.processor.plan.result;

import org.jspecify.annotations.NullMarked;
